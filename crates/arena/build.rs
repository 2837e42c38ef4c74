fn main() {
    // The suites are embedded, and cargo would not otherwise notice a new file among them.
    println!("cargo::rerun-if-changed=../../suites");
}
