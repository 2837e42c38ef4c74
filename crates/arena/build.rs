fn main() {
    // The suites and packs are embedded, and cargo would not otherwise notice a new file among them.
    println!("cargo::rerun-if-changed=../../suites");
    println!("cargo::rerun-if-changed=../../packs");
}
