//! Rosters as people write them.

use super::{Entrant, Roster};

const CLEAN: &str = "2\nZoë van Dijk 17 Random\nbo 4 Smart\n";

fn entrants(text: &str) -> Vec<Entrant> {
    text.parse::<Roster>().unwrap_or_else(|error| panic!("{text:?}: {error}")).entrants().to_vec()
}

#[test]
fn every_ordinary_form_reads_as_the_clean_one() {
    assert_eq!(entrants(CLEAN), [Entrant::new("Zoë van Dijk", 17, "Random"), Entrant::new("bo", 4, "Smart")]);
    for text in [
        "Zoë van Dijk 17 Random\nbo 4 Smart",
        "\u{feff}2\r\nZoë van Dijk 17 Random\r\nbo 4 Smart\r\n",
        "2\nZoë van Dijk\t17\tRandom\nbo\t\t\t4\tSmart\t\n",
        " 2 \n  Zoë\u{a0}van  Dijk \u{a0} 17   Random \nbo\u{a0}4\u{a0}Smart",
        "2,,\nZoë van Dijk,17,Random\n,,\nbo, 4, Smart,",
        "sep=;\n2;;\nName;ID;Kind\n\"Zoë van Dijk\";\"17\";\"Random\"\nbo;4.0;Smart",
        "name id kind\n2\nZoë van Dijk 17 Random\nbo 4 Smart",
        "Player name,Player ID,Type,Notes\nZoë van Dijk,17,Random,\"won 3, lost 2\"\nbo,4,Smart,",
        "Club night,,\n,,\nName,ID,Kind\nZoë van Dijk,17,Random\nbo,4,Smart",
        "Spring 2026 cup;;\n\"Saved on 3 May, by Zoë\"\n2\nid;kind;name\n17;Random;Zoë van Dijk\n4;Smart;bo",
        "id,kind,name\n17,Random,Zoë van Dijk\n4,Smart,bo",
        ",name,id,kind\n0,Zoë van Dijk,17,Random\n1,bo,4,Smart",
        "id  name  kind\n17 Zoë van Dijk Random\n4 bo Smart",
        "# the club\n\n2 # players\n\nZoë van Dijk 17 Random # was 3 Simple\n  # cy 9 Simple\nbo 4 Smart#new\n\n",
    ] {
        assert_eq!(entrants(text), entrants(CLEAN), "{text:?}");
    }
}

#[test]
fn a_name_may_hold_numbers_commas_and_hashes_and_may_repeat() {
    let text = "Agent 47 1 smart\n\"Dijk, Zoë\",2,smart\nDijk, Zoë 3 smart\nPlayer #1 4 smart\nname 5 smart\n007 6 smart\n007 7 smart";
    let names: Vec<_> = entrants(text).iter().map(|entrant| entrant.name().to_owned()).collect();
    assert_eq!(names, ["Agent 47", "Dijk, Zoë", "Dijk, Zoë", "Player #1", "name", "007", "007"]);
}

#[test]
fn each_error_names_its_line() {
    for (text, expected) in [
        ("\n3\nada 1 smart\nbo 2 smart", "line 2: the count is 3, but the roster lists 2 players"),
        ("ada 1 smart\n\nbo 1 smart", "line 3: the id 1 is repeated from line 1"),
        ("ada 1 smart\nbo 2", "line 2: the kind is missing"),
        ("ada 1 smart\nbo smart", "line 2: the id is missing"),
        ("ada 1 smart\n2 smart", "line 2: the name is missing"),
        ("Agent 47,,smart", "line 1: the id is missing"),
        ("ada -1 smart", "line 1: the id `-1` is no whole number"),
        ("# nobody\n0", "line 2: there are no players"),
        ("", "line 1: there are no players"),
        ("10001", "line 1: there are more players than the limit of 10,000"),
    ] {
        let error = text.parse::<Roster>().unwrap_err().to_string();
        assert!(error.starts_with(expected), "{text:?}: {error}");
    }
}
