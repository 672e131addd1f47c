//! A map's lists, taken by name.

use strum::VariantArray;

use super::KnowledgeCategory::{self, *};
use super::{KnowledgeItem, KnowledgeMap};
use crate::document::Document;

impl KnowledgeCategory {
    pub fn title(self) -> String {
        match self {
            Concepts => "Key concepts".into(),
            Changes => "Changes over time".into(),
            Patterns => "Expertise patterns".into(),
            _ => format!("{self:?}"),
        }
    }
}

impl KnowledgeMap {
    pub(super) fn empty(document: &Document) -> Self {
        Self {
            title: document.title.clone(),
            language: document.language.code().to_owned(),
            kind: document.kind,
            notices: Vec::new(),
            counts: Default::default(),
            overview: Vec::new(),
            concepts: Vec::new(),
            claims: Vec::new(),
            processes: Vec::new(),
            decisions: Vec::new(),
            recommendations: Vec::new(),
            obligations: Vec::new(),
            deadlines: Vec::new(),
            amounts: Vec::new(),
            actions: Vec::new(),
            failures: Vec::new(),
            insights: Vec::new(),
            metaphors: Vec::new(),
            changes: Vec::new(),
            quotes: Vec::new(),
            references: Vec::new(),
            patterns: Vec::new(),
            index: Vec::new(),
            chunks: Vec::new(),
            sources: document.sources.clone(),
        }
    }

    /// Each entry's own passage.
    pub fn items(&self, category: KnowledgeCategory) -> Box<dyn ExactSizeIterator<Item = &KnowledgeItem> + '_> {
        let items = match category {
            Concepts => return Box::new(self.concepts.iter().map(|concept| &concept.item)),
            Processes => return Box::new(self.processes.iter().map(|process| &process.item)),
            Patterns => return Box::new(self.patterns.iter().map(|pattern| &pattern.item)),
            Claims => &self.claims,
            Decisions => &self.decisions,
            Recommendations => &self.recommendations,
            Obligations => &self.obligations,
            Deadlines => &self.deadlines,
            Amounts => &self.amounts,
            Actions => &self.actions,
            Failures => &self.failures,
            Insights => &self.insights,
            Metaphors => &self.metaphors,
            Changes => &self.changes,
            Quotes => &self.quotes,
            References => &self.references,
        };
        Box::new(items.iter())
    }

    pub(super) fn entry_count(&self) -> usize {
        KnowledgeCategory::VARIANTS.iter().map(|&category| self.items(category).len()).sum()
    }

    /// Brings `counts` up to date. An empty list that has no count is still one that was not looked for.
    pub fn recount(&mut self) {
        for &category in KnowledgeCategory::VARIANTS {
            let count = self.items(category).len();
            if count > 0 || self.counts.contains_key(&category) {
                self.counts.insert(category, count);
            }
        }
    }
}
