//! The table's rows, kinds and splits, on random targets.

use automaze::automaton::canonical_order;
use automaze::learn::LearnerKind;
use automaze::run::target::Target;
use automaze::timeline::{Goal, Job, Player, RowKind, Spelling, TableRow};

#[test]
fn before_each_split_equal_rows_are_of_one_kind_and_the_learners_pair_is_a_right_answer() {
    let mut splits = 0;
    for seed in 0..12 {
        let mut job =
            Job::usual(Target::load(&format!("random:9,{},{seed}", 2 + seed % 2), &Default::default()).unwrap());
        job.options.learner = LearnerKind::Iid;
        let (truth, spelling) = (job.target.truth().unwrap().clone(), Spelling::of(&job.target));
        let mut player = Player::new(job, Default::default());
        player.go_to(Goal::End);
        player.wait();
        for cursor in (0..).map_while(|split| player.log().before_split(split)) {
            let moment = player.moment_at(cursor);
            let (table, split) = (moment.table(), moment.coming_split().unwrap());
            let (prefixes, extensions) = table.sections();
            assert_eq!(prefixes.len() + extensions.len(), table.rows() + 1);
            for section in [&prefixes[1..], &extensions] {
                let words = section.iter().map(|&row| table.word(row).unwrap());
                assert!(words.is_sorted_by(|one, next| canonical_order(one, next).is_lt()));
            }
            let answers = |row: TableRow| -> Vec<bool> {
                let accepts =
                    |column| table.word(row).is_some_and(|word| truth.accepts(&[word, table.suffix(column)].concat()));
                (0..table.columns()).map(accepts).collect()
            };
            let rows: Vec<_> =
                [prefixes, extensions].concat().into_iter().map(|row| (table.kind(row), answers(row))).collect();
            for (one, other) in rows.iter().flat_map(|one| rows.iter().map(move |other| (one, other))) {
                assert_eq!(one.0 == other.0, one.1 == other.1);
            }
            let pair = table.parted(split).unwrap().map(|(row, _)| row);
            let verdict = moment.judge(pair, &spelling).to_string();
            assert!(
                verdict.starts_with("Right!") && verdict.contains(&format!("ending {} ", spelling.brief(split.suffix)))
            );
            splits += 1;
        }
    }
    assert!(splits > 30);
}

#[test]
fn kinds_are_named_as_a_spreadsheet_names_its_columns() {
    assert_eq!([0, 1, 26, 27, 52, 703].map(|kind| RowKind(kind).to_string()), ["∅", "A", "Z", "AA", "AZ", "AAA"]);
}
