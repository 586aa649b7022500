//! Users' text, kept as text in HTML, SVG and XML.

/// Appends text for an element's content.
pub fn push_text(out: &mut String, text: &str) {
    html_escape::encode_text_to_string(text, out);
}

/// Appends text for an attribute in double quotes.
pub fn push_attribute(out: &mut String, text: &str) {
    html_escape::encode_double_quoted_attribute_to_string(text, out);
}

/// Text that is safe in either place.
pub fn escape(text: &str) -> std::borrow::Cow<'_, str> {
    html_escape::encode_double_quoted_attribute(text)
}
