//! Links: what is written is read back as the same run, and anything else gets a message.

mod common;

use automaze::automaton::{MachineKind, SeededRng, seeded_rng};
use automaze::files::NamedFile;
use automaze::formats::dot;
use automaze::link::{self, LONGEST_LINK, Link, LinkError, Origin, Settings, Tab, View};
use automaze::run::{ExampleSource, Hooks};
use automaze::timeline::{Goal, Job, Player, Stride, Waker};
use automaze::world::built_in;
use automaze::{LearnerKind, Options};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use rand::RngExt;
use rand::seq::IndexedRandom;

const OWN: &str =
    r#"Scene(name: "<b>Mine</b> & 100% 迷路", map: ["@.k", "D.G"], legend: {'k': Key("gold"), 'D': Door("gold")})"#;

fn file(name: &str, bytes: impl AsRef<[u8]>) -> NamedFile {
    NamedFile { name: name.to_owned(), bytes: bytes.as_ref().to_vec() }
}

fn job_of(fragment: &str) -> Result<Job, String> {
    let link = Link::read(fragment).map_err(|error| error.to_string())?;
    let job = link.origin.ok_or("no scene")?.open().map_err(|error| error.to_string())?;
    link.settings.apply(job).map_err(|error| error.to_string())
}

fn link_to(job: &Job, is_secret: bool) -> String {
    let origin = Origin::of(&job.target, job.sample.as_ref().map(|(sample, _)| &**sample)).unwrap();
    link::write(&origin.write(is_secret).unwrap(), &Settings::of(job), View::default())
}

fn own_job() -> Job {
    Origin::Files(vec![file("mine.ron", OWN)]).open().unwrap()
}

fn packed(bytes: &[u8]) -> String {
    format!("1{}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)))
}

#[test]
fn a_link_gives_the_run_of_the_command_line() {
    for (fragment, arguments) in [
        ("#scene=chimes&seed=3", "chimes --seed 3"),
        ("scene=key-and-door&blind&examples=random", "key-and-door --blind --examples random"),
        ("scene=key-and-door&machine=mealy", "key-and-door --machine mealy"),
        ("scene=regex:b|(aa)+&learner=iid&words=b,a,aa", "regex:b|(aa)+ --learner iid --words b,a,aa"),
        ("scene=random:20,2,1&no-reset", "random:20,2,1 --no-reset"),
        ("scene=corridor&unaided&effort=0.5&hint=RRRR&hint=L", "corridor --unaided --effort 0.5 --hint RRRR --hint L"),
        ("scene=corridor&extra-states=1&max-actions=900", "corridor --extra-states 1 --max-actions 900"),
        (" #Scene=chimes&amp;SEED=%203&&max_actions=70\n", "chimes --seed 3 --max-actions 70"),
    ] {
        let job = job_of(fragment).unwrap();
        let mut report = serde_json::to_value(job.target.run(&job.options, Hooks::default()).unwrap().report).unwrap();
        let printed =
            common::automaze(&[&["run", "--json"], &arguments.split(' ').collect::<Vec<_>>()[..]].concat()).json();
        report["seconds"] = printed["seconds"].clone();
        assert_eq!(report, printed, "{fragment}");
    }
}

#[test]
fn any_options_come_back_from_their_link() {
    let mut rng = seeded_rng(1);
    for round in 0..400 {
        let scene = built_in::all()[round % built_in::all().len()].name;
        let mut job = Origin::Name(scene.to_owned()).open().unwrap();
        let alphabet = job.target.alphabet().clone();
        let words = |rng: &mut SeededRng| -> Vec<_> {
            (0..rng.random_range(0..3))
                .map(|length| automaze::automaton::random_word(&alphabet, 2 * length, rng))
                .collect()
        };
        let given = rng.random_bool(0.3).then(|| words(&mut rng));
        job.options = Options {
            learner: *LearnerKind::ALL.choose(&mut rng).unwrap(),
            machine: rng.random_bool(0.3).then_some(MachineKind::Moore),
            seed: rng.random(),
            blind: rng.random(),
            examples: if given.is_none() && rng.random() { ExampleSource::Teacher } else { ExampleSource::Explore },
            words: given,
            hints: if rng.random() { words(&mut rng) } else { Vec::new() },
            handed: (3..).zip(words(&mut rng)).collect(),
            max_actions: rng.random(),
            unaided: rng.random(),
            effort: rng.random_range(0.01..9.0),
            extra_states: rng.random_bool(0.2).then_some(2),
            no_reset: rng.random(),
            noisy: rng.random_bool(0.2),
            without: Options::parts().take(rng.random_range(0..3)).map(str::to_owned).collect(),
            ..Options::default()
        };
        let fragment = link_to(&job, false);
        assert_eq!(job_of(&fragment).unwrap().options, job.options, "{fragment}");
    }
}

#[test]
fn a_usual_run_has_a_short_link() {
    for scene in built_in::all() {
        assert_eq!(link_to(&job_of(&format!("scene={}", scene.name)).unwrap(), false), format!("scene={}", scene.name));
    }
}

#[test]
fn every_kind_of_file_travels_in_a_link() {
    let text = |job: &Job| job.target.source().map(|source| source.text.clone());
    let dfa = job_of("scene=regex:b|(aa)+").unwrap().target.truth().unwrap().clone();
    let machine = job_of("scene=corridor").unwrap().target.true_machine(MachineKind::Mealy).unwrap();
    for brought in [
        file("mine.ron", format!("\u{feff}{OWN}\r\n")),
        file("level.xsb", "#####\n#@$.#\n#####\n"),
        file("even.dot", dot::write(&dfa)),
        file("machine.dot", dot::write_machine(&machine)),
        file("train.txt", "3 2\n1 1 a\n0 1 b\n1 2 a a\n"),
    ] {
        let job = Origin::Files(vec![brought]).open().unwrap();
        let fragment = link_to(&job, false);
        let back = job_of(&fragment).unwrap();
        assert_eq!((text(&back), &back.sample, &back.options), (text(&job), &job.sample, &job.options));
        assert_eq!(back.target.true_machine(MachineKind::Mealy), job.target.true_machine(MachineKind::Mealy));
        assert_eq!(link_to(&back, false), fragment);
        assert!(fragment.chars().all(|letter| letter.is_ascii_alphanumeric() || "=&-_".contains(letter)));
    }
}

#[test]
fn a_scenes_pictures_travel_with_it_and_one_that_is_missing_is_named() {
    let scene =
        file("art.ron", r#"Scene(name: "Art", map: ["@.G"], looks: {'G': (name: "boss", picture: "art/boss.png")})"#);
    let png = common::png(1);
    let job = Origin::Files(vec![file("boss.png", &png), scene.clone()]).open().unwrap();
    let back = job_of(&link_to(&job, false)).unwrap().target;
    assert_eq!((&back.world().unwrap().png("art/boss.png").unwrap()[..], back.warnings()), (&png[..], &[][..]));
    assert!(Origin::Files(vec![scene.clone()]).open().unwrap().target.warnings()[0].contains("art/boss.png"));
    let error = Origin::Files(vec![file("boss.png", "text"), scene]).open().err().unwrap();
    assert!(error.to_string().contains("is not a PNG"));
}

#[test]
fn a_bookmark_leads_a_new_player_to_the_same_place() {
    for fragment in ["scene=key-and-door", "scene=chimes", "scene=corridor&learner=rpni"] {
        let job = job_of(fragment).unwrap();
        let (mut first, mut second) = (Player::new(job.clone(), Waker::default()), Player::new(job, Waker::default()));
        first.look_ahead();
        for stride in Stride::ALL.into_iter().cycle().take(60) {
            let written =
                link::write("", &Settings::default(), View { moment: Some(first.bookmark()), ..View::default() });
            second.go_to(Link::read(&written).unwrap().view.moment.unwrap());
            second.wait();
            assert_eq!(second.cursor().at_rest(), first.cursor().at_rest(), "{fragment}&{written}");
            first.step_forward(stride);
        }
        second.go_to(Goal::Beyond { actions: 1, entries: u64::MAX });
        second.wait();
        assert!(second.is_finished());
    }
}

#[test]
fn a_guess_link_shows_no_secret_and_opens_in_no_other_tab() {
    for (job, secret) in [
        (job_of("scene=regex:(ab)*bb").unwrap(), "bb"),
        (job_of("scene=chimes").unwrap(), "chimes"),
        (own_job(), "mine"),
    ] {
        let fragment = link_to(&job, true);
        let bytes = URL_SAFE_NO_PAD.decode(fragment.strip_prefix("secret=1").unwrap()).unwrap();
        assert!(!fragment.contains(secret) && !String::from_utf8_lossy(&bytes).contains(secret));
        assert!(miniz_oxide::inflate::decompress_to_vec_zlib(&bytes).is_err());
        assert_eq!(job_of(&fragment).unwrap().target.truth(), job.target.truth());
        assert_eq!(Link::read(&format!("{fragment}&mode=watch")).unwrap().view.tab, Tab::Guess);
    }
    assert_eq!(link_to(&job_of("scene=ladder-3").unwrap(), true), "scene=ladder-3");
}

#[test]
fn a_bad_link_gets_a_message_that_names_the_cause() {
    for (fragment, part) in [
        ("scene=chime", "did you mean `chimes`"),
        ("scene=Cargo.toml", "no such"),
        ("scene=scenes/chimes.ron", "no such"),
        ("scene=", "the name of a scene"),
        ("scene=chimes&sead=3", "Did you mean `seed`?"),
        ("scene=chimes&seed=-1", "`seed=-1`: expected a whole number"),
        ("scene=chimes&seed=1&seed=2", "`seed` twice"),
        ("scene=chimes&own=1", "`scene` twice"),
        ("scene=chimes&learner=best", "lazy-iid"),
        ("scene=chimes&effort=NaN", "above 0"),
        ("scene=chimes&taught=1:Q", "`taught=1:Q`"),
        ("scene=chimes&without=brain", "no such part"),
        ("scene=chimes&at=soon", "action:N"),
        ("scene=%ff", "damaged"),
        ("own=2AAAA", "later version"),
        (&format!("own={}", packed(b"99 short.ron\nScene(")), "damaged"),
        (&format!("own={}", packed(b"6 bad.ron\nScene(")), "bad.ron"),
        (&format!("scene=regex:{}", "a".repeat(LONGEST_LINK)), "too long"),
    ] {
        let message = job_of(fragment).err().unwrap();
        assert!(message.contains(part), "{fragment:.60}: {message}");
    }
}

#[test]
fn a_link_that_would_unpack_to_too_much_is_refused() {
    let bomb = format!("own={}", packed(&vec![b' '; 30 << 20]));
    assert!(bomb.len() < LONGEST_LINK);
    assert_eq!(Link::read(&bomb), Err(LinkError::TooLarge));
    assert_eq!(Origin::Files(vec![file("big.ron", vec![b' '; 5 << 20])]).write(false), Err(LinkError::TooLarge));
}

#[test]
fn a_link_that_is_cut_or_changed_never_opens_as_another_scene() {
    let (mut rng, job) = (seeded_rng(2), own_job());
    for fragment in [link_to(&job, false), link_to(&job, true)] {
        assert!((1..fragment.len()).all(|length| job_of(&fragment[..length]).is_err()));
        for _ in 0..2_000 {
            let (mut changed, at) = (fragment.clone(), rng.random_range(0..fragment.len()));
            changed.replace_range(at..=at, ["", "A", "z", "_", "%", "&", "AA", "é"].choose(&mut rng).unwrap());
            assert!(job_of(&changed).ok().is_none_or(|back| back.target.source() == job.target.source()), "{changed}");
        }
        assert!(job_of(&format!("{}%20\n{}", &fragment[..30], &fragment[30..])).is_ok());
    }
}

#[test]
fn mutated_links_are_read_or_refused() {
    let (mut rng, mut opened) = (seeded_rng(3), 0);
    let whole = "scene=corridor&seed=3&learner=iid&blind&taught=2:RRL&hint=R&effort=2&at=action:12,3&mode=teach&play&theme=light";
    let files = format!("{} mine.ron\n{OWN}", OWN.len());
    for round in 0..6_000 {
        let mut letters: Vec<char> = if round % 2 == 0 { whole } else { &files }.chars().collect();
        for _ in 0..rng.random_range(1..4) {
            let (from, length) = (rng.random_range(0..letters.len()), rng.random_range(0..4));
            let piece = ["", "&", "=", ":", ",", "%", "%00", "#", "\n", " ", "λ", "-", "9", "99999999999999999999999"];
            letters.splice(from..letters.len().min(from + length), piece.choose(&mut rng).unwrap().chars());
        }
        let text = String::from_iter(letters);
        match job_of(&if round % 2 == 0 { text } else { format!("own={}", packed(text.as_bytes())) }) {
            Ok(job) => {
                assert_eq!(job_of(&link_to(&job, false)).unwrap().options, job.options);
                opened += 1;
            }
            Err(message) => assert!(!message.is_empty()),
        }
    }
    assert!((100..5_000).contains(&opened), "{opened}");
}
