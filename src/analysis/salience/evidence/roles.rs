//! The part that a sentence plays in its text: a claim, an aside, back matter.

use super::{Cue, Evidence, Surface};
use crate::analysis::Claim;
use crate::document::{Document, SentenceId, TextKind};

/// A longer heading is a statement, and its words do not say what kind of section follows.
const LONGEST_GENERIC_HEADING: usize = 6;

impl Evidence<'_> {
    /// Of a run of recommendations only the first, which is the main one, counts as such.
    pub fn claim(&self, id: SentenceId) -> Option<Claim> {
        let has = |cue| self.surfaces[id].has(cue);
        if self.document.kind == TextKind::Narrative || self.is_in_appendix(id) {
            None
        } else if self.recommends(id) {
            id.checked_sub(1).is_none_or(|previous| !self.recommends(previous)).then_some(Claim::Recommendation)
        } else {
            (self.is_under(id, Cue::ClosingHeading) || has(Cue::Finding) || has(Cue::Conclusion))
                .then_some(Claim::Finding)
        }
    }

    /// News has no section on method, so there "was used" means nothing.
    pub fn is_aside(&self, id: SentenceId) -> bool {
        let has = |cue| self.surfaces[id].has(cue);
        self.is_back_matter(id)
            || self.is_in_appendix(id)
            || self.is_under(id, Cue::AsideHeading)
            || self.is_label(id)
            || has(Cue::Definition)
            || has(Cue::Courtesy)
            || (has(Cue::Method) && self.article < 0.5)
    }

    /// A few words that make no statement: an ingredient, a byline, a caption that passed for prose.
    pub(super) fn is_label(&self, id: SentenceId) -> bool {
        const LONGEST_LABEL: usize = 8;
        self.document.kind != TextKind::Conversation
            && self.surfaces[id].unfinished
            && self.document.sentences[id].words <= LONGEST_LABEL
    }

    pub(super) fn is_in_appendix(&self, id: SentenceId) -> bool {
        self.appendix.is_some_and(|start| id >= start)
    }

    pub(super) fn is_back_matter(&self, id: SentenceId) -> bool {
        self.surfaces[id].has(Cue::Credit) || self.is_under(id, Cue::BackMatterHeading)
    }

    fn recommends(&self, id: SentenceId) -> bool {
        let has = |cue| self.surfaces[id].has(cue);
        has(Cue::Recommendation) || (has(Cue::Advice) && self.is_under(id, Cue::ClosingHeading))
    }

    /// Whether the sentence's section, or the one that holds that, has a heading of this kind.
    pub fn is_under(&self, id: SentenceId, cue: Cue) -> bool {
        let sections = &self.document.sections;
        let own = &sections[self.document.block_of(id).section];
        let mut headings = std::iter::once(own).chain(own.parent.map(|parent| &sections[parent]));
        headings.any(|section| {
            let heading = section.sentences.start;
            section.title.is_some()
                && self.document.sentences[heading].words <= LONGEST_GENERIC_HEADING
                && self.surfaces[heading].has(cue)
        })
    }
}

/// The title of the first appendix, or that of the references which close a paper. In a book they may close any chapter.
pub(super) fn appendix(
    document: &Document,
    sentences: &[SentenceId],
    surfaces: &[Surface],
    words: f32,
) -> Option<SentenceId> {
    const LONGEST_TITLE: usize = 12;
    const LONGEST_PAPER: f32 = 20_000.0;
    (sentences[sentences.len() / 2]..=sentences[sentences.len() - 1]).find(|&id| {
        let (length, has) = (document.sentences[id].words, |cue| surfaces[id].has(cue));
        let closes_paper = has(Cue::ReferencesHeading) && length <= 2 && words <= LONGEST_PAPER;
        document.block_of(id).sentences.len() == 1 && (closes_paper || (has(Cue::Appendix) && length <= LONGEST_TITLE))
    })
}
