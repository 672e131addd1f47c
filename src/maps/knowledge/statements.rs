//! Files each sentence under the lists that it belongs to.

use super::promises::Promise;
use super::reader::Reader;
use super::rules::duties::{self, Duty};
use super::rules::line::Line;
use super::rules::{figures, plans, remarks};
use super::{KnowledgeItem, KnowledgeMap};
use crate::analysis::exhibits;
use crate::analysis::lists::List;
use crate::document::{BlockKind, SentenceId, TextKind, WordList};

static OWNER: WordList = WordList::new("owner|who|assignee|assigned to|responsible|lead");
static DUE: WordList = WordList::new("due|due date|deadline|when|by when|target date");

/// What a lead-in demands of each of its entries.
#[derive(Default)]
struct Demands {
    obligation: Option<Duty>,
    recommendation: Option<Duty>,
    action: Option<plans::Action>,
}

impl Demands {
    fn of(reader: &Reader, id: SentenceId, line: &Line, promise: Option<Promise>) -> Self {
        let speaker = reader.document.block_of(id).speaker.as_deref();
        Self {
            obligation: duties::obligation(line),
            recommendation: duties::recommendation(line),
            action: plans::action(line, speaker, promise == Some(Promise::Actions)),
        }
    }

    fn of_list(reader: &Reader, list: &List) -> Self {
        list.lead_in.map_or_else(Self::default, |id| Self::of(reader, id, &reader.line(id), None))
    }

    fn any(&self) -> bool {
        self.obligation.is_some() || self.recommendation.is_some() || self.action.is_some()
    }
}

/// `is_step` says that the sentence is part of a process, where an instruction is no advice.
pub fn file(map: &mut KnowledgeMap, reader: &Reader, id: SentenceId, line: &Line, is_step: bool) {
    let item = || reader.items.in_context(id..id + 1);
    let values = figures::amounts(&line.text);
    if !values.is_empty() {
        map.amounts.push(KnowledgeItem { values, ..item() });
    }
    if !line.voice.english {
        return;
    }
    // What is only moved binds no one. It is listed with its verdict.
    if reader.is_put_to_the_vote(id) && line.voice.takes_minutes {
        return;
    }
    let promise = promise(reader, id).filter(|_| !line.is_title());
    let demands = line.voice.is_factual() && file_demands(map, reader, id, line, promise, is_step);
    let mut file =
        |list: fn(&mut KnowledgeMap) -> &mut Vec<KnowledgeItem>, belongs: bool| list(map).extend(belongs.then(item));
    file(|map| &mut map.insights, promise == Some(Promise::Insights) || remarks::is_insight(line));
    file(|map| &mut map.metaphors, remarks::is_metaphor(line));
    if line.voice.is_factual() {
        file(|map| &mut map.failures, promise == Some(Promise::Failures) || (!demands && remarks::is_failure(line)));
        file(|map| &mut map.claims, !demands && remarks::is_claim(line, reader.analysis.salience[id]));
        file(|map| &mut map.changes, !demands && remarks::is_change(line));
    }
    let is_new = map.decisions.last().is_none_or(|last| last.sentence != id);
    if is_new && (promise == Some(Promise::Decisions) || plans::is_decision(line)) {
        let overturned_by = if line.voice.is_factual() { reader.items.overturning(id) } else { None };
        map.decisions.push(KnowledgeItem { overturned_by, ..item() });
    }
}

/// "Carried." is a decision each time, on the motion that is its context.
pub fn file_verdict(map: &mut KnowledgeMap, reader: &Reader, id: SentenceId) {
    map.decisions.push(reader.items.in_context(id..id + 1));
}

/// What its heading or lead-in calls the sentence. That holds for entries and rows, not for the prose around them.
fn promise(reader: &Reader, id: SentenceId) -> Option<Promise> {
    let block = reader.document.block_of(id);
    let is_row = block.kind == BlockKind::Table && id > 0 && reader.document.block_of(id - 1).kind == BlockKind::Table;
    let promise = match reader.list_of(id) {
        Some(list) => reader.list_promise(list),
        None => reader.heading_promise(id).filter(|_| is_row),
    };
    promise.filter(|_| reader.document.sentences[id].words >= 2 && reader.voice(id).is_factual())
}

fn column(reader: &Reader, id: SentenceId, names: &WordList) -> Option<String> {
    exhibits::columns(reader.document, id).into_iter().find(|(name, _)| names.contains(name)).map(|(_, cell)| cell)
}

/// Returns whether the sentence demands, advises or assigns anything.
fn file_demands(
    map: &mut KnowledgeMap,
    reader: &Reader,
    id: SentenceId,
    line: &Line,
    promise: Option<Promise>,
    is_step: bool,
) -> bool {
    let mut demands = Demands::of(reader, id, line, promise);
    let instructs = line.voice.kind != TextKind::Conversation && reader.document.is_prose(id) && line.is_imperative();
    let list = reader.list_of(id);
    if let Some(list) = list.filter(|_| !demands.any() && !line.is_title()) {
        demands = Demands::of_list(reader, list);
    }
    let is_banned = list.is_some() && reader.items.is_banned(id);
    if !demands.any() {
        // After "You may:", instructions are options.
        let is_option = || {
            list.and_then(|list| list.lead_in)
                .is_some_and(|id| reader.line(id).all().any(|word| matches!(word, "may" | "can")))
        };
        let is_sentence = line.text.starts_with(char::is_uppercase)
            && line.text.ends_with('.')
            && reader.document.sentences[id].words >= 4;
        match promise {
            Some(Promise::Obligations) if instructs => demands.obligation = Some(duties::instruction(line)),
            Some(Promise::Recommendations) => demands.recommendation = Some(duties::instruction(line)),
            _ if is_banned => demands.recommendation = Some(Duty::default()),
            _ if instructs && is_sentence && !is_step && !is_option() => {
                demands.recommendation = Some(duties::instruction(line))
            }
            _ => {}
        }
    }
    let directs = demands.any() || instructs;
    let due = figures::deadline(line, directs);
    if due.is_some() && !demands.any() && plans::is_undertaking(line) {
        demands.action = Some(plans::Action { owner: None });
    }
    let condition =
        plans::condition(line).filter(|_| demands.action.is_none() && line.voice.kind != TextKind::Conversation);
    let condition = condition.filter(|_| directs || plans::offers_choice(line));
    if !demands.any() && due.is_none() && condition.is_none() {
        return false;
    }
    let item = KnowledgeItem { due, condition, ..reader.items.in_context(id..id + 1) };
    let with =
        |duty: &Duty| KnowledgeItem { owner: duty.owner.clone(), forbids: duty.forbids || is_banned, ..item.clone() };
    let duty = demands.obligation.as_ref().or(demands.recommendation.as_ref());
    let owner = demands.action.as_ref().and_then(|action| action.owner.clone());
    let main = duty.map_or_else(|| KnowledgeItem { owner: owner.clone(), ..item.clone() }, with);
    // A lead-in is not counted itself: it stands with each of its entries.
    if reader.list_after(id).is_none() {
        map.obligations.extend(demands.obligation.as_ref().map(with));
        map.recommendations.extend(demands.recommendation.as_ref().map(with));
        if demands.action.is_some() && !is_banned {
            let due = column(reader, id, &DUE).or(item.due.clone()).or_else(|| figures::when(line));
            let owner = column(reader, id, &OWNER).or(owner);
            map.actions.push(KnowledgeItem { owner, due, overturned_by: reader.items.overturning(id), ..item.clone() });
        }
    }
    map.deadlines.extend(item.due.is_some().then(|| main.clone()));
    map.decisions.extend(item.condition.is_some().then_some(main));
    demands.any()
}
