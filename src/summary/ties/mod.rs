//! What each sentence needs beside it, if it is to make sense and not mislead.

mod lists;

use std::cell::OnceCell;

use crate::analysis::Analysis;
use crate::document::{Document, SentenceId};
use lists::Lists;

/// What another sentence is to the one that needs it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tie {
    /// What its opening words refer to.
    Antecedent,
    /// The sentence that introduces its list.
    LeadIn,
    /// The start of what it announces.
    Sequel,
}

impl Tie {
    /// A sentence gives way rather than appear without these.
    pub fn is_binding(self) -> bool {
        self != Self::Antecedent
    }
}

type Needs = Box<[(SentenceId, Tie)]>;

pub struct Ties {
    /// Filled on demand: a summary of a book looks at few of its sentences.
    needs: Vec<OnceCell<Needs>>,
    lists: Lists,
}

impl Ties {
    pub fn new(document: &Document) -> Self {
        Self { needs: vec![OnceCell::new(); document.sentences.len()], lists: Lists::new(document) }
    }

    pub fn of(&self, analysis: &Analysis, id: SentenceId) -> &[(SentenceId, Tie)] {
        self.needs[id].get_or_init(|| self.find(analysis, id))
    }

    pub fn antecedent(&self, analysis: &Analysis, id: SentenceId) -> Option<SentenceId> {
        self.of(analysis, id).iter().find(|need| need.1 == Tie::Antecedent).map(|need| need.0)
    }

    pub fn appeal(&self, document: &Document, id: SentenceId) -> f32 {
        if self.list_of(document, id).is_some() { 0.8 } else { 1.0 }
    }

    /// Whether two sentences of like wording give different figures.
    pub fn disagree(&self, document: &Document, a: SentenceId, b: SentenceId) -> bool {
        let figures =
            |id| document.sentence_text(id).split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        figures(a).any(|figure| figures(b).all(|other| other != figure))
    }

    /// The introduced list that the sentence is in.
    pub fn list_of(&self, document: &Document, id: SentenceId) -> Option<usize> {
        self.lists.of_block[document.sentences[id].block]
    }

    /// The blocks that are a list's items.
    pub fn items(&self, list: usize) -> &[usize] {
        &self.lists.lists[list].items
    }

    pub fn list_note(&self, list: usize, kept: usize) -> String {
        format!("{kept} of {} items", self.items(list).len())
    }

    fn find(&self, analysis: &Analysis, id: SentenceId) -> Needs {
        let document = &*analysis.document;
        let mut needs = Vec::new();
        if let Some(list) = self.list_of(document, id) {
            needs.push((self.lists.lists[list].lead_in, Tie::LeadIn));
        }
        if lists::announces(document.sentence_text(id)) && id + 1 < document.sentences.len() {
            needs.push((id + 1, Tie::Sequel));
        }
        needs.into()
    }
}
