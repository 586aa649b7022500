//! Starts sites and notes from the templates in the theme's `scaffold/` folder.

pub mod names;
mod shelf;
pub mod values;

use anyhow::{Result, anyhow};
use jiff::civil::Date;
use tera::{Context, Kwargs, State, Tera};

use crate::config::Config;
use crate::paths::SourcePath;
use crate::render::theme::Theme;
pub use shelf::Shelf;

const SITE_FOLDER: &str = "scaffold/site/";

pub struct Scaffold<'a> {
    config: &'a Config,
    theme: Theme,
    today: Date,
}

/// A file that is still to be written.
pub struct Draft {
    /// Within the content folder for a note, else from the site root.
    pub name: String,
    pub text: String,
}

impl<'a> Scaffold<'a> {
    pub fn load(config: &'a Config) -> Result<Self> {
        Ok(Self { config, theme: Theme::load(config)?, today: jiff::ZonedDateTime::now().date() })
    }

    pub fn note(&self, title: &str, folder: &SourcePath) -> Result<Draft> {
        let name = folder.join(&format!("{}.md", names::slug(title))).to_string();
        // Only a title with a formula or code in it is meant as Markdown.
        let is_markdown = ['$', '`'].iter().any(|mark| title.matches(*mark).count() >= 2);
        let title = if is_markdown { title.to_owned() } else { values::plain_title(title) };
        Ok(Draft { name, text: self.render("scaffold/note.md", &title)? })
    }

    pub fn journal(&self) -> Result<Draft> {
        let name = self.today.strftime("private/journal/%Y/%m/%d.md").to_string();
        Ok(Draft { name, text: self.render("scaffold/journal.md", &self.today.to_string())? })
    }

    /// The first notes of a site, and its other files.
    pub fn site(&self) -> Result<(Vec<Draft>, Vec<Draft>)> {
        let (mut notes, mut others) = (Vec::new(), Vec::new());
        for (name, _) in self.theme.files_in(SITE_FOLDER) {
            let template = format!("{SITE_FOLDER}{name}");
            // A workflow has `{{` of its own.
            let is_template = name.ends_with(".md") || name.ends_with(".toml");
            let text = if is_template {
                self.render(&template, &self.config.title)?
            } else {
                self.theme.text(&template)?
            };
            match name.strip_prefix("content/") {
                Some(name) => notes.push(Draft { name: name.to_owned(), text }),
                // A theme's dot files are never read.
                None => {
                    others.push(Draft { name: format!("/{name}").replace("/dot-", "/.").split_off(1), text })
                }
            }
        }
        Ok((notes, others))
    }

    fn render(&self, template: &str, title: &str) -> Result<String> {
        let mut context = Context::new();
        context.insert("title", title);
        context.insert(
            "content",
            if self.config.content.as_str().is_empty() { "." } else { self.config.content.as_str() },
        );
        context.insert("extra", &self.config.extra);
        for (name, format) in
            [("date", "%F"), ("year", "%Y"), ("month", "%m"), ("day", "%d"), ("weekday", "%A")]
        {
            context.insert(name, &self.today.strftime(format).to_string());
        }
        let mut tera = Tera::new();
        tera.register_filter("yaml", |text: &str, _: Kwargs, _: &State| values::yaml(text));
        tera.register_filter("toml", |text: &str, _: Kwargs, _: &State| toml::Value::from(text).to_string());
        let path = self.theme.folder.join(template);
        let rendered = tera
            .add_raw_template(path.as_str(), &self.theme.text(template)?)
            .and_then(|()| tera.render(path.as_str(), &context));
        rendered.map_err(|error| {
            let report = error.to_string();
            anyhow!(
                "{}\nMend {path}, or delete it to use the built-in one.",
                report.trim_start_matches("error: ")
            )
        })
    }
}
