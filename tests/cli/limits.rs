//! Every stated limit is refused, with the limit in the message, within 2 GiB of address space.

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn every_limit_is_refused_without_much_memory() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("wide.txt", "X".repeat(100_001));
    sandbox.write("tall.txt", "XX\n".repeat(257));
    sandbox.write("crowd.txt", (0..10_001).map(|id| format!("ada {id} smart\n")).collect::<String>());
    sandbox.write("pair.txt", "ada 1 smart\nbo 2 smart");
    for (arguments, limit) in [
        ("sweep /dev/zero", "16 MiB"),
        ("platformer play /dev/zero", "16 MiB"),
        ("rps tournament /dev/zero", "16 MiB"),
        ("shuffleboard shot /dev/zero", "16 MiB"),
        ("sweep small.toml --set 'k={from=1,to=1e15}'", "1,000,000"),
        ("sweep small.toml --set 'k={from=1,to=999999}'", "1,000,000"),
        ("sweep small.toml --set trials=4000000000", "1,000,000,000"),
        ("sweep small.toml --set d=10001", "10000"),
        ("platformer play showcase --agent reference -d 100 -k 1", "e47 updates"),
        ("platformer play wide.txt", "100,000"),
        ("platformer play tall.txt", "256 rows"),
        ("rps tournament crowd.txt", "10,000"),
        ("rps tournament pair.txt --throws 9000000 --record run.json", "8,000,000"),
        ("sweep mixes --set 'mix={smart=100}' --set throws=4000000000", "100,000,000,000"),
    ] {
        let output = sandbox.limited("ulimit -v 2097152", &format!("{arguments} --threads 2"));
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert_has(&String::from_utf8_lossy(&output.stderr), &[limit]);
    }
}

#[test]
fn a_tournament_that_memory_cannot_hold_is_refused_with_what_it_needs() {
    let sandbox = Sandbox::without_plots();
    for kind in ["markov", "smart", "ensemble"] {
        sandbox.write("crowd.txt", (0..10_000).map(|id| format!("ada {id} {kind}\n")).collect::<String>());
        for command in
            ["rps tournament crowd.txt".to_owned(), format!("sweep mixes --set 'mix={{{kind}=10000}}'")]
        {
            let output = sandbox.limited("ulimit -v 4000000", &command);
            assert_eq!(output.status.code(), Some(2), "{command}");
            assert_has(
                &String::from_utf8_lossy(&output.stderr),
                &["10,000 players needs about", "GiB of memory"],
            );
        }
    }
}

/// Each takes about 490 MiB.
#[test]
fn tournaments_that_fit_only_one_at_a_time_take_turns() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("crowd.txt", (0..2500).map(|id| format!("ada {id} markov\n")).collect::<String>());
    let output =
        sandbox.limited("ulimit -v 1200000", "rps tournament crowd.txt --throws 1 --repeat 2 --threads 2");
    assert!(output.status.success(), "{output:?}");
}
