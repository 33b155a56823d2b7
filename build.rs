//! The built-in experiments are embedded, so a change to them needs a new build.

fn main() {
    println!("cargo::rerun-if-changed=experiments");
}
