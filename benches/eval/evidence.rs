//! Prints what the ranking sees in each document, for `fit.py`: a `{text, reference}` line in, a JSON line out.

use std::error::Error;
use std::io::{BufRead, BufWriter, Write, stdin, stdout};

use glosa::analysis::candidates;
use glosa::analysis::salience::{Evidence, Surface};
use glosa::analysis::wording::{GRAM_FEATURES, SHARPNESS, Wording};
use glosa::document::{Document, Source, count_words};
use glosa::engine::Pace;
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
struct Example {
    text: String,
    reference: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut output = BufWriter::new(stdout().lock());
    for line in stdin().lock().lines() {
        let Example { text, reference } = serde_json::from_str(&line?)?;
        let document = Document::read(vec![Source { text, ..Source::default() }], None)?;
        let surfaces = pollster::block_on(Surface::of_all(&document, &Pace::unwatched()))?;
        let sentences = candidates(&document, &surfaces);
        let mut wording = pollster::block_on(Wording::new(&document, &sentences, &Pace::unwatched()))?;
        let grams: Vec<_> = wording.grams.iter().map(|gram| wording.features(gram, 0.0)).collect();
        let pairs: Vec<bool> = wording.grams.iter().map(|gram| gram.is_pair).collect();
        let in_reference = wording.read(&document, &reference);
        let seen = json!({
            "evidence": Evidence::new(&document, &sentences, &surfaces).columns,
            "words": sentences.iter().map(|&id| document.sentences[id].words).collect::<Vec<_>>(),
            "rows": (0..sentences.len()).map(|row| wording.row(row)).collect::<Vec<_>>(),
            "gramFeatures": GRAM_FEATURES,
            "grams": grams,
            "pairs": pairs,
            "reference": in_reference,
            "referenceWords": count_words(&reference),
            "sharpness": SHARPNESS,
        });
        writeln!(output, "{seen}")?;
    }
    Ok(())
}
