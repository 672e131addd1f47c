//! What a caller gets.

use serde::Serialize;

use crate::analysis::Analysis;
use crate::document::SentenceId;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MindMap {
    pub root: MindNode,
    /// The topic segments, in order.
    pub segments: Vec<TextSpan>,
    /// The document's key phrases, best first.
    pub phrases: Vec<String>,
    pub links: Vec<MindLink>,
}

/// Offsets into the document's text, in UTF-16 units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TextSpan {
    pub start: usize,
    pub end: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MindNode {
    /// Its place in a depth-first walk; the root is 0.
    pub id: usize,
    pub label: String,
    pub kind: MindNodeKind,
    /// The ids of all the sentences below it, in order.
    pub sentences: Vec<usize>,
    /// The id of the sentence that best stands for it.
    pub best: usize,
    /// The passage that it opens, in UTF-16 units: all of a section or topic, or else its best sentence.
    pub start: usize,
    pub end: usize,
    /// None, or two to seven.
    pub children: Vec<MindNode>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum MindNodeKind {
    Root,
    /// A source, or the text under one of the author's headings.
    Section,
    /// A stretch of text on one subject.
    Topic,
    /// Sentences of one topic that are alike, wherever they stand in it.
    Concept,
    Sentence,
}

/// A loop of the text, as a link between the ids of two leaves.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MindLink {
    pub from: usize,
    pub to: usize,
    /// The whole loop, in the order of the cycle.
    pub sentences: Vec<usize>,
}

impl MindNode {
    pub(super) fn leaf(sentences: Vec<SentenceId>) -> Self {
        let (label, children) = Default::default();
        Self { id: 0, label, kind: MindNodeKind::Sentence, sentences, best: 0, start: 0, end: 0, children }
    }

    pub(super) fn over(kind: MindNodeKind, children: Vec<Self>) -> Self {
        let mut sentences: Vec<_> = children.iter().flat_map(|child| &child.sentences).copied().collect();
        sentences.sort_unstable();
        Self { kind, children, ..Self::leaf(sentences) }
    }

    /// Itself and every node below it, in the order of their ids.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            let node = stack.pop()?;
            stack.extend(node.children.iter().rev());
            Some(node)
        })
    }

    pub(super) fn leaf_of(&self, sentence: SentenceId) -> Option<&Self> {
        let holds = |node: &&Self| node.sentences.binary_search(&sentence).is_ok();
        std::iter::successors(Some(self).filter(holds), |node| node.children.iter().find(holds)).last()
    }

    pub(super) fn most_salient(&self, analysis: &Analysis) -> SentenceId {
        let better =
            |best: SentenceId, id: SentenceId| if analysis.salience[id] > analysis.salience[best] { id } else { best };
        self.sentences.iter().copied().reduce(better).unwrap_or(0)
    }

    /// Numbers the finished tree and ties it to the text.
    pub(super) fn settle(&mut self, analysis: &Analysis, next_id: &mut usize) {
        self.id = *next_id;
        *next_id += 1;
        self.best = self.most_salient(analysis);
        let (first, last) = match (self.kind, self.sentences.first(), self.sentences.last()) {
            (MindNodeKind::Root | MindNodeKind::Section | MindNodeKind::Topic, Some(&first), Some(&last)) => {
                (first, last)
            }
            _ => (self.best, self.best),
        };
        let sentences = &analysis.document.sentences;
        (self.start, self.end) = (sentences[first].utf16.start, sentences[last].utf16.end);
        self.children.iter_mut().for_each(|child| child.settle(analysis, next_id));
    }
}
