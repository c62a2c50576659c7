//! A noisy run resumes.

use automaze::Options;
use automaze::run::{Hooks, Stopped, Verdict};

use crate::{Flaw, Flawed, learn_flawed, load, noisy};

#[test]
fn a_noisy_scene_resumes_to_the_same_result() {
    let folder = tempfile::tempdir().unwrap();
    let options = Options { journal: Some(folder.path().join("j")), ..noisy(3) };
    let run = |options: &Options| load("wet-floor").run(options, Hooks::default()).unwrap().report;
    assert_eq!(run(&Options { max_actions: 500, ..options.clone() }).stopped, Stopped::Budget);
    let (whole, resumed, again) = (run(&noisy(3)), run(&options), run(&options));
    assert_eq!((resumed.verdict, resumed.rates), (Verdict::Exact, whole.rates));
    assert!(resumed.actions.total() < whole.actions.total());
    assert_eq!((again.actions.total(), again.replayed), (0, whole.actions.total()));
}

#[test]
fn an_environment_that_is_left_to_chance_is_played_back() {
    let (folder, target) = (tempfile::tempdir().unwrap(), load("chimes"));
    let options = Options { journal: Some(folder.path().join("j")), ..noisy(1) };
    let first = learn_flawed(&target, Flaw::Sticks, &Options { max_actions: 1_000, ..options.clone() }).report;
    assert_eq!((first.stopped, first.actions.total()), (Stopped::Budget, 1_000));
    // Its luck is different now.
    let run = |options| target.referee("flawed", &mut Flawed::new(&target, Flaw::Sticks, 9), options, Hooks::default());
    let (resumed, again) = (run(&options).unwrap().report, run(&options).unwrap().report);
    assert!(resumed.verdict == Verdict::Exact && resumed.replayed >= 1_000);
    assert_eq!((again.verdict, again.actions.total()), (Verdict::Exact, 0));
    let (other_seed, clean) = (Options { seed: 2, ..options.clone() }, Options { noisy: false, ..options.clone() });
    assert_eq!(run(&other_seed).unwrap().report.verdict, Verdict::Exact);
    assert!(run(&clean).unwrap_err().to_string().contains("allowed for noise"));
}
