//! Learning worlds, with and without a referee. `examples/bench_exactness.rs` runs many more.

use automaze::learn::LearnerKind;
use automaze::run::target::Target;
use automaze::run::{Options, Stopped};
use automaze::world::World;
use automaze::world::generate::{errand_world, random_world};
use rayon::prelude::*;

use super::{assert_exact, load};

const SMALL: [&str; 5] = ["figure-one", "key-and-door", "chimes", "ice-cave", "rover"];

#[test]
fn iid_learns_the_small_scenes() {
    SMALL.par_iter().for_each(|name| {
        for seed in 1..=3 {
            assert_exact(&load(name), &Options { learner: LearnerKind::Iid, seed, ..Options::default() });
        }
    });
}

#[test]
fn an_unaided_agent_stops_by_itself_and_is_right() {
    for name in SMALL.into_iter().chain(["office", "random:200,3,1"]) {
        let report = assert_exact(&load(name), &Options { unaided: true, ..Options::default() }).report;
        assert_eq!(report.stopped, Stopped::Satisfied);
        let refereed = assert_exact(&load(name), &Options::default()).report.actions.total();
        assert!(report.actions.total() <= 200_000 + 10 * refereed, "{report:?} against {refereed}");
    }
}

#[test]
fn effort_scales_the_search_before_stopping() {
    let cost = |effort| {
        assert_exact(&load("key-and-door"), &Options { unaided: true, effort, ..Options::default() })
            .report
            .actions
            .total()
    };
    assert!(cost(0.02) * 2 < cost(0.08) && cost(0.08) * 2 < cost(0.32));
}

#[test]
fn a_world_that_hides_nothing_costs_a_few_actions_a_transition_and_no_query() {
    for name in ["key-and-door", "ice-cave", "three-keys", "labyrinth"] {
        let report = assert_exact(&load(name), &Options::default()).report;
        assert!(report.queries == 0 && report.actions.total() <= 3 * 4 * report.states as u64, "{report:?}");
    }
}

#[test]
fn lazy_iid_learns_blind() {
    for name in ["key-and-door", "chimes", "ice-cave", "random:500,2,1", "random:300,5,2", "random:40,30,3"] {
        assert_exact(&load(name), &Options { blind: true, ..Options::default() });
    }
}

#[test]
fn lazy_iid_learns_generated_worlds() {
    let sources: Vec<_> = (1_000..1_030).map(random_world).chain((1_000..1_002).map(errand_world)).collect();
    sources.par_iter().for_each(|source| {
        assert_exact(&Target::from_world(&source.name, World::parse(source).unwrap()), &Options::default());
    });
}
