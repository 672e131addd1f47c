//! A map's lists, taken by name.

use super::KnowledgeCategory::{self, *};
use super::{KnowledgeItem, KnowledgeMap};
use crate::document::Document;

impl KnowledgeCategory {
    pub const ALL: [Self; 16] = [
        Concepts,
        Claims,
        Processes,
        Decisions,
        Recommendations,
        Obligations,
        Deadlines,
        Amounts,
        Actions,
        Failures,
        Insights,
        Metaphors,
        Changes,
        Quotes,
        References,
        Patterns,
    ];

    /// As in JSON.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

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
    pub fn empty(document: &Document) -> Self {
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
    pub fn items(&self, category: KnowledgeCategory) -> Vec<&KnowledgeItem> {
        let items = match category {
            Concepts => return self.concepts.iter().map(|concept| &concept.item).collect(),
            Processes => return self.processes.iter().map(|process| &process.item).collect(),
            Patterns => return self.patterns.iter().map(|pattern| &pattern.item).collect(),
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
        items.iter().collect()
    }

    /// Brings `counts` up to date. An empty list that has no count is still one that was not looked for.
    pub fn recount(&mut self) {
        for category in KnowledgeCategory::ALL {
            let count = self.items(category).len();
            if count > 0 || self.counts.contains_key(&category) {
                self.counts.insert(category, count);
            }
        }
    }
}
