//! Sokoban collections and MovingAI maps.

use automaze::files::Source;
use automaze::world::import::{moving_ai, sokoban};
use automaze::world::{Cell, Scene, World};

pub const COLLECTION: &str = "\
; Three small levels
##########
# A banner #
##########

Comment:
- a list, with a picture
#####
#@$.#
Comment-End:

#1
#####
#@$.#
#####
Title: First
Author: Nobody
Comment: one line

  ####
###-_#
#+$ *#  ; the player is on a target
#-- ##
#####
------
5#|#pb.#|5#
";

pub const TERRAIN: &str = "type octile\nheight 3\nwidth 4\nmap\n.G@T\nS.OW\n....\n";

fn level(text: &str, level: usize) -> Result<Scene, String> {
    let source = sokoban(&Source::new("set.xsb", text), level).map_err(|error| error.to_string())?;
    Ok(World::parse(&source).unwrap().scene().clone())
}

fn terrain(text: &str, start: (usize, usize), goal: (usize, usize)) -> Result<World, String> {
    let source = moving_ai(&Source::new("a.map", text), Cell::new(start.0, start.1), Cell::new(goal.0, goal.1));
    Ok(World::parse(&source.map_err(|error| error.to_string())?).unwrap())
}

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, String>, parts: &[&str]) {
    let error = result.unwrap_err();
    assert!(parts.iter().all(|part| error.contains(part)), "{parts:?} are not all in\n{error}");
}

#[test]
fn levels_are_found_among_comments_in_every_form() {
    for line_end in ["\n", "\r\n", "\r", "  \n"] {
        let text = COLLECTION.replace('\n', line_end);
        let [first, second, third] = [1, 2, 3].map(|number| level(&text, number).unwrap());
        assert_eq!((first.name.as_str(), second.name.as_str()), ("First", "set 2"));
        assert_eq!(first.map, ["#####", "#@$+#", "#####"]);
        assert_eq!(second.map, ["..####", "###..#", "#&$.*#", "#...##", "#####"]);
        assert_eq!(third.map, first.map);
        assert_says(level(&text, 4), &["1 to 3"]);
    }
}

#[test]
fn run_lengths_repeat_groups_and_rows() {
    let plain = level("#######\n#@-$-.#\n#-#-###\n#-----#\n#-----#\n#######", 1).unwrap().map;
    for text in [
        "7#\n#@-$-.#\n2(#-)3#\n#5-#\n#5-#\n7#",
        "7#|#@-$-.#|2(#-)3#|2(#5-#|)7#|",
        "7#|#@-$-.#|\n(#-)#-3(#)|2(#2(2-)-#|)3(2#)#",
    ] {
        assert_eq!(level(text, 1).unwrap().map, plain, "{text}");
    }
    for (row, cause) in
        [("#2(@$).#", "second"), ("#@2($.#", "never closed"), ("#@$).#", "no group"), ("#@0$.#", "repeats nothing")]
    {
        assert_says(level(&format!("5#\n{row}\n5#"), 1), &["set.xsb:2:", cause]);
    }
    assert_says(level("#@999(999(999(-)))#", 1), &["1024 by 1024"]);
}

#[test]
fn crates_on_targets_can_be_a_levels_walls() {
    assert_eq!(level("######\n#@$ .#\n*    *\n*    *\n######", 1).unwrap().map.len(), 5);
    assert_eq!(level(" *** \n*@$.*\n *** ", 1).unwrap().map, [".***", "*@$+*", ".***"]);
    assert_eq!(level("5*\n*@$.*\n5*", 1).unwrap().map, ["*****", "*@$+*", "*****"]);
}

#[test]
fn a_heading_or_a_rule_is_no_level_and_no_row() {
    for heading in ["#N.", "#N", "# N.", "## N.", "#N -", "(#N)", "N.", "Level #N", "#N.1.", "; N", "********"] {
        for gap in ["\n", "\n\n"] {
            let [first, second] = ["1", "2"].map(|number| heading.replace('N', number) + gap);
            let text = format!("{first}#####\n#@$.#\n#####\n\n{second}######\n#@ $.#\n######\n");
            assert_eq!(level(&text, 2).unwrap().map, ["######", "#@.$+#", "######"], "{text}");
            assert_says(level(&text, 3), &["1 to 2"]);
        }
    }
}

#[test]
fn a_level_is_never_cut_short() {
    for (cut, place) in [
        ("\n", "set.xsb:4:1"),
        ("; note\n", "set.xsb:4:1"),
        ("#  x\n", "set.xsb:4:1"),
        ("#   # a note\n", "set.xsb:3:1"),
    ] {
        assert_says(
            level(&format!("#####\n#@$.#\n{cut}#   #\n#####").replace("@$.", "@ $."), 1),
            &[place, "row of the level"],
        );
    }
    assert_eq!(level("#@$.#\n\n#@ $.#", 2).unwrap().map, ["#@.$+#"]);
}

#[test]
fn a_level_accepts_when_its_crates_are_placed() {
    let world = World::parse(&sokoban(&Source::new("set.xsb", COLLECTION), 2).unwrap()).unwrap();
    assert_eq!(world.alphabet().spell(&world.true_automaton(999).unwrap().shortest_accepted().unwrap()), "DRRUL");
}

#[test]
fn a_faulty_level_names_its_place() {
    assert_says(level("#####\n#@x.#\n#####", 1), &["set.xsb:2:3", "not a Sokoban tile"]);
    assert_says(level("#####\n#@\t.#\n#####", 1), &["set.xsb:2:3", "tab"]);
    assert_says(level("#####\n#@$@#\n#####", 1), &["set.xsb:2:4", "second"]);
    assert_says(level("\n#####\n# $.#\n#####", 1), &["set.xsb:2:1", "no player"]);
    assert_says(level("shopping list", 1), &["no Sokoban level"]);
    assert_says(level(COLLECTION, 0), &["no level 0"]);
    assert_says(level("#@$.99999999999999999999999#", 1), &["1024 by 1024"]);
    assert_says(level(&("#@$.#\n".to_owned() + &"#   #\n".repeat(1024)), 1), &["1024 by 1024"]);
    assert!(level(&("#@$.#\n".to_owned() + &"#   #\n".repeat(1023)), 1).is_ok());
}

#[test]
fn ground_and_swamp_are_passable_and_g_is_no_goal() {
    for text in [TERRAIN.to_owned(), TERRAIN.replace('\n', " \r\n\r\n"), TERRAIN.to_uppercase(), TERRAIN.to_lowercase()]
    {
        assert_eq!(terrain(&text, (0, 0), (3, 2)).unwrap().scene().map, ["@.##", "..##", "...G"]);
    }
    let there = terrain(TERRAIN, (1, 1), (1, 1)).unwrap();
    assert!(there.accepts(&there.start()));
}

#[test]
fn a_faulty_map_or_endpoint_names_its_cause() {
    assert_says(terrain(TERRAIN, (2, 0), (0, 0)), &["a.map:5:3", "--start 2,0", "passable"]);
    assert_says(terrain(TERRAIN, (0, 0), (0, 3)), &["--goal 0,3", "4 by 3"]);
    for (from, to, cause) in [
        ("S.OW", "S.O", "this row has 3"),
        ("S.OW", "S?OW", "a.map:6:2"),
        ("height 3", "height 4", "the map has 3"),
        ("height 3", "height 2", "one more"),
        ("height 3", "height 4000000000000", "1024 by 1024"),
        ("height 3\n", "", "lacks"),
        ("map\n", "", "not a line of a MovingAI header"),
    ] {
        assert_says(terrain(&TERRAIN.replace(from, to), (0, 0), (0, 2)), &[cause]);
    }
}
