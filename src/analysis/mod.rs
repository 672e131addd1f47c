//! Everything that is computed once for a document. Every view reads from it.

mod backbone;
mod candidates;
mod contract;
pub mod exhibits;
mod first_pass;
pub mod lists;
pub mod order;
mod parts;
pub mod phrasebook;
pub mod phrases;
pub mod salience;
pub mod segments;
mod shortlist;
mod strands;
mod structure;
mod tfidf;
mod weights;
pub mod wording;

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::document::{BlockKind, Document, SentenceId};
use crate::embed::{TextRole, Vectors};
use crate::engine::{Job, Pace, Stage};
pub use backbone::{Backbone, Loop, Theme};
pub use candidates::candidates;
use first_pass::FirstPass;
pub use parts::Part;
pub use salience::{Claim, Signals};
pub use structure::*;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    /// Encodes a short text whole, and a shortlist of a long one.
    #[default]
    Auto,
    /// The first pass alone.
    Fast,
    /// Encodes every sentence.
    Full,
}

pub struct Analysis {
    pub document: Rc<Document>,
    pub effort: Effort,
    /// One row a sentence, all of one kind: the encoder's when it saw them all, else the first pass's.
    pub vectors: Vectors,
    /// The sentences that a summary may quote, in order. Never empty.
    pub candidates: Vec<SentenceId>,
    /// One score a sentence. Those of the candidates have a mean of 0 and a deviation near 1.
    pub salience: Vec<f32>,
    /// One a sentence.
    pub signals: Vec<Signals>,
    /// The texts within the document that stand by themselves, in order: its sources, or the stories of a digest.
    pub strands: Vec<Range<SentenceId>>,
    /// If the text is a contract, the sentences that a party looks for first.
    pub main_terms: Vec<SentenceId>,
    segments: OnceCell<Vec<Range<SentenceId>>>,
    pub backbone: Backbone,
    /// The share of the candidates that the encoder saw. It is 1 exactly when `vectors` are the encoder's.
    pub encoded_share: f32,
}

impl Analysis {
    pub async fn new(document: Rc<Document>, effort: Effort, job: Job<'_>) -> Result<Self> {
        job.checkpoint(Stage::Skim, 0, 1).await?;
        let pace = job.pace(Stage::Skim);
        let surfaces = salience::Surface::of_all(&document, &pace).await?;
        let candidates = candidates(&document, &surfaces);
        let main_terms = contract::main_terms(&candidates, &surfaces);
        let strands = strands::strands(&document, &candidates);
        let (salience, signals) = salience::weigh(&document, &strands, &surfaces, &pace).await?;
        let strands = strands.iter().map(|strand| strand[0]..strand[strand.len() - 1] + 1).collect();

        let may_encode = effort != Effort::Fast && job.can_encode(&document);
        let wants_all = may_encode && (effort == Effort::Full || shortlist::is_short(&document, &candidates, job));
        let skimmed = if wants_all { None } else { job.skim(&document).await? };
        let all_encoded = skimmed.is_none();
        let vectors = match skimmed {
            Some(vectors) => vectors,
            None => encode_in_place(&document, &candidates, job).await?,
        };

        let encodes_shortlist = may_encode && !all_encoded;
        let first_pass = match encodes_shortlist || candidates.len() > shortlist::MAX_SENTENCES {
            true => Some(FirstPass::new(&candidates, &vectors, &salience, job).await?),
            false => None,
        };
        let members = match &first_pass {
            Some(first_pass) => {
                shortlist::shortlist(&document, &candidates, &salience, first_pass, encodes_shortlist.then_some(job))
            }
            None => candidates.clone(),
        };
        job.pace(Stage::Neighbors).at(1, 1).steps(candidates.len()).await?;
        let member_vectors = match encodes_shortlist {
            true => encode(&document, &members, job).await?,
            false => vectors.select(members.iter().copied()),
        };
        let encoded_share = match encodes_shortlist {
            // Kept below 1, which says that `vectors` are the encoder's.
            true => (members.len() as f32 / candidates.len() as f32).min(0.999),
            false => f32::from(all_encoded),
        };
        let backbone = Backbone::new(&document, members, member_vectors, &salience, first_pass.as_ref(), job).await?;
        Ok(Self {
            document,
            effort,
            vectors,
            candidates,
            salience,
            signals,
            strands,
            main_terms,
            segments: OnceCell::new(),
            backbone,
            encoded_share,
        })
    }

    /// Runs of sentences on one topic, in order and without gaps. A summary needs none, so they are found on demand.
    pub async fn segments(&self, pace: &Pace<'_>) -> Result<&[Range<SentenceId>]> {
        if let Some(known) = self.segments.get() {
            return Ok(known);
        }
        let found = segments::segments(&self.document, &self.vectors, pace).await?;
        Ok(self.segments.get_or_init(|| found))
    }

    pub fn candidates_in(&self, sentences: &Range<SentenceId>) -> &[SentenceId] {
        let place = |bound| self.candidates.partition_point(|&id| id < bound);
        &self.candidates[place(sentences.start)..place(sentences.end)]
    }
}

async fn encode(document: &Document, ids: &[SentenceId], job: Job<'_>) -> Result<Vectors> {
    let texts: Vec<_> = ids.iter().map(|&id| document.clean_text(id)).collect();
    job.encode(&texts.iter().map(AsRef::as_ref).collect::<Vec<&str>>(), TextRole::Passage).await
}

/// One row a sentence. Only candidates and headings are worth the encoder's time; the other rows are zero.
pub(crate) async fn encode_in_place(document: &Document, candidates: &[SentenceId], job: Job<'_>) -> Result<Vectors> {
    // A request's vectors are copied several times on their way here, which memory could not bear at the limit on text.
    const SENTENCES_PER_REQUEST: usize = 50_000;
    let wanted =
        |id: &SentenceId| candidates.binary_search(id).is_ok() || document.block_of(*id).kind == BlockKind::Heading;
    let ids: Vec<SentenceId> = (0..document.sentences.len()).filter(wanted).collect();
    let (mut width, mut values) = (0, Vec::new());
    for batch in ids.chunks(SENTENCES_PER_REQUEST) {
        let encoded = encode(document, batch, job).await?;
        width = encoded.dimensions();
        values.resize(width * document.sentences.len(), 0.0);
        for (&id, row) in batch.iter().zip(encoded.rows()) {
            values[id * width..][..width].copy_from_slice(row);
        }
    }
    Ok(Vectors::from_unit_rows(width, values))
}
