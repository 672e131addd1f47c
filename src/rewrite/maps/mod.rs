//! The maps in a model's words. It cites a line for all that it writes, and all of that is checked.

mod extract;
mod labels;
mod lines;
mod refine;
mod synthesize;

use super::LlmReport;
use super::caller::Caller;
use crate::Result;
use crate::document::SentenceId;
use crate::maps::knowledge::{Chunk, Items, KnowledgeCategory, KnowledgeItem, KnowledgeMap};
pub use labels::reword_labels;

/// Adds what the model finds to the map. If it fails, the map keeps what the passes before had added.
/// `for_skill` adds the third pass, which words the map's advice as rules.
pub async fn enrich(caller: Caller<'_>, map: &mut KnowledgeMap, for_skill: bool) -> Result<LlmReport> {
    if let Some(extraction) = caller.fitting(async || extract::extract(&caller).await).await? {
        extraction.add_to(map, &caller);
        map.notices.insert(0, "An LLM chose or worded some of these entries. Each names its source.".into());
        if extraction.items.is_empty() && extraction.summaries.is_empty() {
            caller.notice("The LLM found nothing in the text that could be kept.".into());
        }
        let synthesis = caller.fitting(async || synthesize::synthesize(&caller, &extraction).await).await?;
        if let Some(synthesis) = synthesis {
            synthesis.add_to(map, &caller).await?;
            if for_skill {
                refine::refine(&caller, map).await?;
            }
        }
    }
    map.recount();
    if !caller.verifies() {
        caller.notice("The LLM's wording was not checked against the source.".into());
    }
    let report = caller.finish().await?;
    map.notices.extend(report.notices.iter().cloned());
    Ok(report)
}

/// A source sentence, with the model's wording of it if that passed the check.
#[derive(Clone)]
struct Grounded {
    id: SentenceId,
    wording: Option<String>,
}

impl Grounded {
    fn item(&self, caller: &Caller<'_>, chunks: &[Chunk]) -> KnowledgeItem {
        let items = Items { document: &caller.analysis.document, ties: caller.ties, chunks };
        let (forbids, overturned_by) = (items.is_banned(self.id), items.overturning(self.id));
        let mut item = KnowledgeItem { forbids, overturned_by, ..items.framed(self.id) };
        self.reword(&mut item, caller);
        item
    }

    /// An item of several sentences says more than this wording, and keeps its own. So does one under "Never:", which
    /// would turn a wording that has its own "never" round again.
    fn reword(&self, item: &mut KnowledgeItem, caller: &Caller<'_>) {
        let document = &*caller.analysis.document;
        let is_same = item.sentence == self.id
            && item.end == document.sentences[self.id].utf16.end
            && caller.ties.reversing_words(document, self.id).is_none();
        if let Some(wording) = self.wording.as_ref().filter(|&wording| is_same && wording != item.shown()) {
            (item.display, item.generated) = (Some(wording.clone()), true);
        }
    }

    /// Adds it to a list in the document's order, unless an item there holds its sentence.
    fn add_to(&self, list: &mut Vec<KnowledgeItem>, caller: &Caller<'_>, chunks: &[Chunk]) {
        let start = caller.analysis.document.sentences[self.id].utf16.start;
        let place = list.partition_point(|item| item.start <= start);
        match list[..place].last_mut().filter(|item| start < item.end) {
            Some(item) => self.reword(item, caller),
            None => list.insert(place, self.item(caller, chunks)),
        }
    }
}

/// One of the lists that the first pass fills, beside the chunks that its items refer to.
fn list_of(map: &mut KnowledgeMap, category: KnowledgeCategory) -> (&mut Vec<KnowledgeItem>, &[Chunk]) {
    let list = match category {
        KnowledgeCategory::Decisions => &mut map.decisions,
        KnowledgeCategory::Recommendations => &mut map.recommendations,
        KnowledgeCategory::Failures => &mut map.failures,
        KnowledgeCategory::Insights => &mut map.insights,
        KnowledgeCategory::Metaphors => &mut map.metaphors,
        KnowledgeCategory::Changes => &mut map.changes,
        KnowledgeCategory::Quotes => &mut map.quotes,
        KnowledgeCategory::References => &mut map.references,
        _ => &mut map.claims,
    };
    (list, &map.chunks)
}
