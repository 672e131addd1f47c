//! Finds headings that nothing marks as such, and from the headings the title and chapters.

use super::roles::{after, is_apparatus_heading};
use super::{Layout, Marker, line_breaks};
use crate::Result;
use crate::document::characters::{is_finished, is_wide};
use crate::document::steps::Pause;
use crate::document::vocabulary::WordList;
use crate::document::{BlockKind, count_words};

const VOLUMES: &[&str] = &[
    "volume ",
    "book ",
    "part ",
    "act ",
    "том ",
    "часть ",
    "книга ",
    "teil ",
    "buch ",
    "livre ",
    "partie ",
    "parte ",
    "libro ",
];
const CHAPTERS: &[&str] = &[
    "chapter ",
    "scene ",
    "stave ",
    "canto ",
    "глава ",
    "kapitel ",
    "chapitre ",
    "capítulo ",
    "capitolo ",
    "hoofdstuk ",
];
static NUMBERS: WordList = WordList::new(
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|\
     eighteen|nineteen|twenty|thirty|forty|fifty|first|second|third|last|первая|вторая|третья|первый|второй",
);
static OPENING_SECTIONS: WordList =
    WordList::new("abstract|introduction|summary|preface|background|введение|аннотация");

/// How a line shows that it is a heading, from the highest rank to the lowest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Style {
    Volume,
    Chapter,
    Capitals,
    /// With the depth of its number: 2 for "3.1".
    Numbered(u8),
    TitleCase,
    /// Only short and without a stop.
    Bare,
}

pub fn is_chapter_line(text: &str) -> bool {
    division(text).is_some()
}

/// "12", "XII" or "Twelve".
pub fn is_number_word(word: &str) -> bool {
    !word.is_empty() && (word.chars().all(|c| c.is_ascii_digit() || "IVXLC".contains(c)) || NUMBERS.contains(word))
}

/// "CHAPTER XII", "Part Two: The Sea" or "第三回 …", but not "Chapter 3 explains why."
fn division(text: &str) -> Option<Style> {
    if text.len() > 200 {
        return None;
    }
    if let Some(rest) = text.strip_prefix('第') {
        let unit = rest.trim_start_matches(|c: char| c.is_numeric() || "一二三四五六七八九十百千零〇两 ".contains(c));
        let title = unit.strip_prefix(['回', '章', '卷', '部', '篇']).filter(|_| unit.len() < rest.len())?;
        let style = if unit.starts_with(['回', '章']) { Style::Chapter } else { Style::Volume };
        return (!is_finished(title) && (title.starts_with([' ', '：']) || !title.contains('，'))).then_some(style);
    }
    let named = |names: &[&str], style| names.iter().find_map(|name| after(text, name)).map(|rest| (rest, style));
    let (rest, style) = named(VOLUMES, Style::Volume).or_else(|| named(CHAPTERS, Style::Chapter))?;
    let (number, title) = rest.split_at(rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()));
    let sentence = title.trim_start_matches([' ', ',']).starts_with(char::is_lowercase)
        || (is_finished(title) && count_words(title) > 12);
    (is_number_word(number) && !sentence && text.starts_with(char::is_uppercase)).then_some(style)
}

/// `numbered` says that a list marker was taken from the front of `text`.
fn style(text: &str, numbered: bool) -> Option<Style> {
    if let Some(style) = division(text) {
        return Some(style);
    }
    let number = text
        .split(' ')
        .next()
        .filter(|word| word.split('.').all(|part| part.len() <= 2 && part.bytes().all(|byte| byte.is_ascii_digit())));
    let depth = number
        .map_or(u8::from(numbered), |number| number.split('.').filter(|part| !part.is_empty()).take(6).count() as u8);
    let title = text[number.map_or(0, str::len)..].trim_start();
    let opens =
        title.starts_with(|c: char| (c.is_alphabetic() && !c.is_lowercase()) || matches!(c, '《' | '【' | '（' | '¿'));
    if !opens || title.len() > 400 || title.ends_with([',', ';', '，', '；', '、', '-', '—', '"', '”']) {
        return None;
    }
    let words = count_words(title);
    let capitals = !title.contains(char::is_lowercase)
        && !title.contains(is_wide)
        && title.chars().filter(|c| c.is_uppercase()).count() >= 3;
    let long = || title.split(' ').filter(|word| word.chars().count() > 3 && word.starts_with(char::is_alphabetic));
    let (long, capitalized) = (long().count(), long().filter(|word| word.starts_with(char::is_uppercase)).count());
    let title_case = long >= 2 && capitalized * 100 >= long * 85;
    let (colon, finished) = (title.ends_with([':', '：']), is_finished(title));
    // Contracts and licences put a stop after a clause's title: "2. Basic Permissions."
    let is_clause_number = numbered || number.is_some_and(|number| number.contains('.'));
    let names_clause = is_clause_number && title.ends_with('.') && long > 0 && capitalized * 3 >= long * 2;
    let fits = if names_clause && !capitals {
        words <= 12 && !title.contains(". ")
    } else if capitals {
        words <= if finished { 6 } else { 16 } && !title.ends_with('!')
    } else if title_case {
        words <= 30 && (!finished || (title.ends_with('?') && words >= 4)) && (!colon || words >= 3)
    } else if title.contains(is_wide) {
        words <= 30 && !finished && !colon && !title.contains(['，', '。'])
    } else {
        words <= 12 && !finished && !colon && !title.contains(". ")
    };
    let style = match depth {
        1.. => Style::Numbered(depth),
        0 if capitals => Style::Capitals,
        0 if title_case => Style::TitleCase,
        0 => Style::Bare,
    };
    fits.then_some(style)
}

impl Layout {
    /// Where the source marks its headings, only unmistakable ones are added, below the marked ones.
    pub(super) async fn find_headings(&mut self, steps: &mut impl Pause) -> Result<()> {
        let marked = self.blocks.iter().any(|block| block.kind == BlockKind::Heading);
        // The last line of an address is in title case too.
        let may_end_run = if marked { Style::TitleCase } else { Style::Bare };
        let (mut found, mut sure) = (Vec::new(), Vec::<(usize, Style)>::new());
        // Short lines in a row: a heading and its subheading, or else a list, an address or a poem.
        let mut run: Vec<(usize, Style)> = Vec::new();
        for index in 0..self.blocks.len() {
            let block = &self.blocks[index];
            steps.after(block.bytes.len()).await?;
            let style = self.sure_heading_style(index).or_else(|| self.style_after_group(index, *sure.last()?));
            sure.extend(style.map(|style| (index, style)));
            if let Some(style) = self.heading_style(index) {
                run.push((index, style));
            } else if block.kind != BlockKind::Furniture {
                let text = &self.text[block.bytes.clone()];
                let body = block.kind != BlockKind::Paragraph
                    || text.len() >= 120
                    || (text.len() >= 30 && is_finished(text))
                    || text.ends_with([':', '：']);
                let is_clause = |line: usize| {
                    self.blocks[line].kind == BlockKind::ListItem
                        && is_finished(&self.text[self.blocks[line].bytes.clone()])
                };
                let unsure = run.iter().filter(|&&(line, style)| style > Style::Chapter && !is_clause(line)).count();
                let lead_in = run.first().is_some_and(|&(first, _)| {
                    first > 0 && self.text[self.blocks[first - 1].bytes.clone()].ends_with([':', '：', ','])
                });
                let last = run.last().map(|&(index, _)| index);
                found.extend(run.drain(..).filter(|&(line, style)| {
                    let short_enough = style != Style::Bare
                        || block.kind != BlockKind::Paragraph
                        || self.blocks[line].bytes.len() * 3 < text.len() * 2;
                    // Between a title and the first marked heading stand authors and dates.
                    let heads_nothing = line > 0 && block.kind == BlockKind::Heading && block.level <= 1;
                    let likely = body
                        && !lead_in
                        && !heads_nothing
                        && short_enough
                        && (unsure <= 2 || (style < may_end_run && Some(line) == last));
                    let is_known =
                        |title: &str| is_apparatus_heading(title) || (body && OPENING_SECTIONS.contains(title));
                    let named = || self.shown(line).is_some_and(|title| is_known(&title));
                    style <= Style::Chapter
                        || (likely && (!marked || style < Style::Bare))
                        || (Some(line) == last && named())
                }));
            }
        }
        found.append(&mut sure);
        // In a text that has headings, the first line is the title, whatever short lines follow it.
        if !marked && !found.is_empty() {
            let title = self.heading_style(0).filter(|style| matches!(style, Style::Capitals | Style::TitleCase));
            found.extend(title.map(|style| (0, style)));
        }
        found.sort_unstable();
        found.dedup_by_key(|heading| heading.0);
        self.rank_headings(&found);
        Ok(())
    }

    /// "Step 2" alone, or capitals that open a group of lines, are headings even among other short lines.
    fn sure_heading_style(&self, index: usize) -> Option<Style> {
        let text = |index: usize| &self.text[self.blocks[index].bytes.clone()];
        if index == 0 || !self.blocks.get(index + 1)?.kind.is_prose() {
            return None;
        }
        // A page sets it apart as it does any small label.
        let may_be_step = matches!(self.blocks[index].kind, BlockKind::Paragraph | BlockKind::Furniture);
        if may_be_step && after(text(index), "step ").is_some_and(is_number_word) {
            return Some(Style::Bare);
        }
        let opens_group = self.breaks_before(index + 1) == 1
            && self.breaks_before(index) > 1
            && !is_finished(text(index))
            && text(index + 1).contains(char::is_lowercase);
        opens_group.then(|| self.heading_style(index)).flatten().filter(|&style| style == Style::Capitals)
    }

    /// The label that opens the next group is that heading's peer: "Actions for the GP:" is no part of "STOPPED".
    fn style_after_group(&self, index: usize, (heading, style): (usize, Style)) -> Option<Style> {
        const MOST_WORDS: usize = 6;
        const MOST_LINES_OF_GROUP: usize = 100;
        let (block, text) = (&self.blocks[index], &self.text[self.blocks[index].bytes.clone()]);
        let is_label = style == Style::Capitals
            && block.kind == BlockKind::Paragraph
            && text.ends_with(':')
            && count_words(text) <= MOST_WORDS
            && !self.text[self.blocks[heading].bytes.clone()].contains(char::is_lowercase);
        let opens_next = || (heading + 1..=index).find(|&line| self.breaks_before(line) > 1) == Some(index);
        (is_label && index - heading <= MOST_LINES_OF_GROUP && opens_next()).then_some(style)
    }

    fn breaks_before(&self, index: usize) -> usize {
        let gap = self.text.get(self.blocks[index - 1].bytes.end..self.blocks[index].bytes.start);
        gap.map_or(0, line_breaks)
    }

    fn heading_style(&self, index: usize) -> Option<Style> {
        let block = &self.blocks[index];
        let text = &self.text[block.bytes.clone()];
        let is_item = |index: usize| self.blocks.get(index).is_some_and(|block| block.kind == BlockKind::ListItem);
        // "2. Methods" between paragraphs is no list.
        let numbered = is_item(index)
            && !is_item(index + 1)
            && text.starts_with(|c: char| c.is_ascii_digit())
            && Marker::at(text)
                .is_some_and(|own| !is_item(index.wrapping_sub(1)) || self.ends_other_list(index - 1, own));
        if (block.kind != BlockKind::Paragraph && !numbered) || text.len() > 600 {
            return None;
        }
        style(&self.shown(index)?, numbered)
    }

    /// Whether the item at `index` is lettered, where `marker` is a number.
    fn ends_other_list(&self, index: usize, marker: Marker) -> bool {
        let is_before_prose = self.blocks.get(index + 2).is_some_and(|block| block.kind == BlockKind::Paragraph);
        let own = Marker::at(&self.text[self.blocks[index].bytes.clone()]);
        is_before_prose && own.is_some_and(|own| !own.has_style_of(&marker) && !own.is_bullet())
    }

    fn rank_headings(&mut self, found: &[(usize, Style)]) {
        // Only the order of styles is known, and a number's depth; title case and bare lines are siblings.
        let rank = |style: Style| style.min(Style::TitleCase);
        let mut styles: Vec<Style> = found
            .iter()
            .filter(|&&(index, style)| index > 0 || style <= Style::Chapter)
            .map(|&(_, style)| rank(style))
            .collect();
        styles.sort_unstable();
        styles.dedup();
        let mut found = found.iter().peekable();
        let mut marked_level = 0;
        for (index, block) in self.blocks.iter_mut().enumerate() {
            if block.kind == BlockKind::Heading {
                // "You will need:" heads one list, and not what follows that.
                marked_level = block.level.saturating_sub(u8::from(self.text[block.bytes.clone()].ends_with(':')));
            } else if let Some(&(_, style)) = found.next_if(|(line, _)| *line == index) {
                let depth = if index == 0 && style > Style::Chapter {
                    0
                } else {
                    styles.partition_point(|&known| known < rank(style))
                };
                (block.kind, block.level) = (BlockKind::Heading, marked_level.saturating_add(1 + depth as u8).min(6));
            }
        }
    }

    /// The title is a heading that opens the text, unless it only opens the first of its sections.
    pub(super) fn find_title(&mut self) {
        let mut blocks = self.blocks.iter().enumerate().skip_while(|(_, block)| block.kind == BlockKind::Furniture);
        let Some((index, first)) =
            blocks.next().filter(|(_, block)| block.kind == BlockKind::Heading && block.level <= 1)
        else {
            return;
        };
        let marked_peer = self.text[..first.bytes.end].contains('#')
            && blocks.any(|(_, block)| block.kind == BlockKind::Heading && block.level <= 1);
        let title = self.shown(index).filter(|title| {
            let name = title.split(['.', ':']).next().unwrap_or_default();
            !marked_peer
                && !self.opens_series(title)
                && !is_chapter_line(title)
                && !is_apparatus_heading(title)
                && !OPENING_SECTIONS.contains(name)
                && name != "1"
        });
        self.title = self.title.clone().or(title.map(String::from));
    }

    /// "Year 4", where "Year 6" is to come.
    fn opens_series(&self, title: &str) -> bool {
        let Some((name, _)) = title.split_once(' ').filter(|(_, number)| is_number_word(number)) else { return false };
        let headings = (0..self.blocks.len()).filter(|&index| self.blocks[index].kind == BlockKind::Heading);
        let is_alike = |other: &str| other.split_once(' ').is_some_and(|it| it.0 == name && is_number_word(it.1));
        headings.filter_map(|index| self.shown(index)).filter(|other| is_alike(other)).nth(1).is_some()
    }

    pub(super) async fn find_chapters(&mut self, steps: &mut impl Pause) -> Result<()> {
        let mut volume = None;
        for index in 0..self.blocks.len() {
            steps.after(0).await?;
            let title = (self.blocks[index].kind == BlockKind::Heading).then(|| self.shown(index)).flatten();
            let Some((style, title)) = title.and_then(|title| Some((division(&title)?, title.into_owned()))) else {
                continue;
            };
            let chapter = match &volume {
                Some(volume) if style == Style::Chapter => format!("{volume}, {title}"),
                _ => title.clone(),
            };
            volume = if style == Style::Volume { Some(title) } else { volume };
            self.places.chapters.set(self.blocks[index].bytes.start, Some(chapter));
        }
        Ok(())
    }
}
