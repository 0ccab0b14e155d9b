//! The text of the lamplighter's book.

use std::sync::LazyLock;

use serde::Deserialize;
use woodlands_core::common::embedded_files;

static BOOK: LazyLock<Book> = LazyLock::new(|| embedded_files::BOOK.parse());

#[derive(Deserialize)]
pub struct Book {
    /// In the order in which they are found.
    pub pages: Vec<BookPage>,
    /// What is found once every page has been read.
    pub blank: String,
}

#[derive(Deserialize)]
pub struct BookPage {
    pub title: String,
    /// Its paragraphs.
    text: Vec<String>,
}

impl Book {
    pub fn get() -> &'static Self {
        &BOOK
    }
}

impl BookPage {
    pub fn text(&self) -> String {
        self.text.join("\n\n")
    }
}
