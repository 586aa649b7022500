//! The keys of a `[languages.NAME]` table.

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanguageKeys {} // PENDING
