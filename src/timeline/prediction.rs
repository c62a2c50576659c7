//! The moment before a split, at which a class can be asked what comes next.

use super::tally::Entry;
use super::{Cursor, Log, Moment, Sentence, Spelling, Split, TableRow, Tone};

impl Log {
    /// The place just before the split of this index, if that has been recorded.
    pub fn before_split(&self, index: usize) -> Option<Cursor> {
        Some(self.after_entry(self.split_marks().get(index)?.cursor.entry - 1))
    }

    /// The first such place after `cursor`.
    pub(super) fn next_before_split(&self, cursor: Cursor) -> Option<Cursor> {
        let next = self.tally(cursor).splits;
        (next..next + 2).filter_map(|index| self.before_split(index)).find(|&place| place > cursor)
    }
}

impl<'a> Moment<'a> {
    /// The split that is the very next thing to happen.
    pub fn coming_split(&self) -> Option<Split<'a>> {
        let is_next = matches!(self.log.entries.get(self.cursor.entry + 1), Some(Entry::Split { .. }));
        (is_next && self.cursor == self.log.after_entry(self.cursor.entry)).then(|| self.log.split(self.tally.splits))
    }

    /// Asks for `split`, and does not give it away.
    pub fn question(&self, split: Split<'_>, spelling: &Spelling) -> Sentence {
        let (opening, table) = (Sentence::headed("Predict."), self.table());
        let Some(kind) = table.row_of(split.new).and_then(|row| table.kind(row)) else {
            let new = opening.add(Tone::Prefix, spelling.route_beside(split.new, split.old));
            return match split.old {
                Some(old) => (new.say(" and ").add(Tone::Prefix, spelling.route_beside(old, Some(split.new))))
                    .say(" look like one state. What would tell them apart?"),
                None => new.say(" seems to lead nowhere. What ending would show that it does?"),
            };
        };
        opening
            .say("Two rows of P′ marked ")
            .add(Tone::Strong, kind.to_string())
            .say(" are equal, but after one more step their rows differ. Which two, and what ending will part them?")
    }

    /// Whether two rows are a right answer. Several pairs can be, and the learner takes the first.
    pub fn judge(&self, rows: [TableRow; 2], spelling: &Spelling) -> Sentence {
        let table = self.table();
        let [one, other] = table.names(rows, spelling);
        let both = |tone, heading| {
            Sentence::default().add(tone, heading).add(Tone::Prefix, &one).say(" and ").add(Tone::Prefix, &other)
        };
        if !rows.iter().all(|&row| table.is_prefix(row)) {
            return Sentence::default()
                .add(Tone::Rejected, "No. ")
                .say("Only the words of P′ have rows for their next steps, so pick two of those.");
        }
        if table.kind(rows[0]) != table.kind(rows[1]) {
            return both(Tone::Rejected, "No. ").say(" have different rows, so they are two states already.");
        }
        match table.clash(rows) {
            None => both(Tone::Rejected, "No. ").say(" are equal, and so are their rows after any one step."),
            Some((step, column)) => both(Tone::Accepted, "Right! ")
                .say(" are equal, but after ")
                .word(Tone::Suffix, &[step], spelling)
                .say(" they differ in the column ")
                .word(Tone::Suffix, table.suffix(column), spelling)
                .say(". So the ending ")
                .word(Tone::Suffix, &[&[step], table.suffix(column)].concat(), spelling)
                .say(" parts them."),
        }
    }
}
