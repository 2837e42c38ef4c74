use serde_json::json;

use crate::support::{assert_refused, call, load, play, workspace};

#[test]
fn reads_and_writes() {
    let script = r#"
        state database.tables.orders ~> [{id: 1, item: lamp, paid: 0}, {id: 2, item: desk, paid: 1}]
        query_database {sql: "SELECT item FROM orders WHERE paid"} => {"columns":["item"],"rows":[["desk"]]}
        query_database {sql: "SELECT name FROM pragma_table_info('orders')"} ~> {rows: [[id], [item], [paid]]}
        query_database {sql: "SELECT * FROM ordrs"} !> SQLite error: no such table: ordrs
        query_database {sql: "SELECT 1; DELETE FROM orders"} !> attempt to write a readonly database
        execute_sql {sql: "DELETE FROM orders; INSERT INTO orders (item) VALUES (NULL)"} !> NOT NULL constraint failed
        execute_sql {sql: "BEGIN; DELETE FROM orders"} !> must be committed
        execute_sql {sql: "BEGIN; UPDATE orders SET paid = 2; COMMIT"} => {"rows_changed":2}
        execute_sql {sql: "CREATE TABLE n (o REFERENCES orders, b); INSERT INTO n VALUES (1, x'00ff')"} ~> {rows_changed: 1}
        execute_sql {sql: "DELETE FROM orders WHERE id = 1"} !> FOREIGN KEY constraint failed
        execute_sql {sql: "DELETE FROM orders WHERE id = 2 RETURNING item"} ~> {results: [{rows: [[desk]]}]}
        execute_sql {sql: "ALTER TABLE orders RENAME TO sales; CREATE INDEX i ON n (o) -- why"} ~> {rows_changed: 0}
        state database.tables ~> {orders: null, sales: [{paid: 2}], n: [{b: {hex: 00ff}}]}
        execute_sql {sql: "CREATE INDEX j ON n (b) /* open"} !> close any open comment
        execute_sql {sql: "DROP TABLE n; DROP TABLE sales"} ~> {}
        state database ~> {schema: '', tables: {$count: 0}}"#;
    play(&mut workspace(), script);
}

#[test]
fn an_empty_database_works() {
    let script = r#"
        query_database {sql: "CREATE TABLE t (a)"} !> readonly
        execute_sql {sql: "SELECT 1"} ~> {rows_changed: 0}
        execute_sql {sql: "CREATE TABLE t AS SELECT 7 AS a"} ~> {}
        query_database {sql: "SELECT a FROM t"} ~> {rows: [[7]]}"#;
    play(&mut load("world: workspace").unwrap(), script);
}

#[test]
fn triggers_fire_once_and_counters_survive() {
    let state = "
        world: workspace
        state:
          database:
            schema:
              - CREATE TABLE t (id INTEGER PRIMARY KEY AUTOINCREMENT, twice AS (id * 2))
              - CREATE TABLE log (id)
              - CREATE TRIGGER note AFTER INSERT ON t BEGIN INSERT INTO log VALUES (new.id); END
            tables: {t: [{}]}";
    let script = r#"
        execute_sql {sql: "INSERT INTO t DEFAULT VALUES; DELETE FROM t"} ~> {}
        execute_sql {sql: "INSERT INTO t DEFAULT VALUES"} ~> {}
        query_database {sql: "SELECT * FROM t"} ~> {rows: [[3, 6]]}
        state database.tables.log ~> [{id: 2}, {id: 3}]"#;
    play(&mut load(state).unwrap(), script);
}

#[test]
fn time_is_virtual_and_nothing_is_random() {
    let script = r#"
        query_database {sql: "SELECT CURRENT_TIMESTAMP, date(), time('NOW', 'localtime')"} ~> {rows: [['2026-03-02 09:30:15', 2026-03-02, '09:30:15']]}
        query_database {sql: "SELECT strftime('%Y'), unixepoch('subsec'), date(x'6e6f77', '+1 day')"} ~> {rows: [['2026', 1772443815, 2026-03-03]]}
        query_database {sql: "SELECT timediff('2026-03-02 10:30:15', 'now'), date('2020-02-28', '+1 day'), date(NULL)"} ~> {rows: [['+0000-00-00 01:00:00.000', 2020-02-29, null]]}
        execute_sql {sql: "CREATE TABLE t (a DEFAULT CURRENT_DATE, b DEFAULT (random())); INSERT INTO t (b) VALUES (1)"} ~> {}
        state database.tables.t ~> [{a: 2026-03-02}]
        execute_sql {sql: "INSERT INTO t DEFAULT VALUES"} !> random() is not available
        query_database {sql: "SELECT randomblob(4)"} !> randomblob() is not available
        query_database {sql: "SELECT * FROM (SELECT 1 a, 2 a, 3 a, 4 a, 5 a, 6 a, 7 a)"} !> give them aliases
        query_database {sql: "EXPLAIN SELECT 1"} !> EXPLAIN is not available
        execute_sql {sql: "INSERT INTO orders VALUES (9223372036854775807, 'a', 0)"} !> is reserved"#;
    play(&mut workspace(), script);
}

#[test]
fn sql_cannot_leave_its_database() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.db").display().to_string();
    for sql in [
        format!("ATTACH '{file}' AS other"),
        format!("VACUUM INTO '{file}'"),
        format!("SELECT load_extension('{file}')"),
        format!("PRAGMA temp_store_directory = '{}'", folder.path().display()),
        "PRAGMA writable_schema = ON".to_owned(),
        "PRAGMA query_only = OFF".to_owned(),
        "SELECT * FROM pragma_database_list".to_owned(),
        "CREATE TEMP TABLE t (a)".to_owned(),
        "CREATE VIRTUAL TABLE t USING fts5(a)".to_owned(),
        "ANALYZE".to_owned(),
    ] {
        for tool in ["query_database", "execute_sql"] {
            let result = call(&mut workspace(), "user", tool, &json!({"sql": sql})).result;
            assert!(result.is_error && result.content.contains("authoriz"), "{sql}: {result:?}");
        }
        let flaw = load(&json!({"world": "workspace", "state": {"database": {"schema": sql}}}).to_string());
        assert!(flaw.unwrap_err().cause.contains("authoriz"), "{sql}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn work_and_size_are_bounded() {
    let script = r#"
        query_database {sql: "COUNTING SELECT max(n) FROM c"} !> interrupted after 2000000 steps
        query_database {sql: "COUNTING SELECT n FROM c"} !> over 1000 rows
        query_database {sql: "COUNTING SELECT zeroblob(200000) FROM c"} !> or 1 MiB
        query_database {sql: "SELECT zeroblob(300000)"} !> too big
        query_database {sql: "SELECT 1e999"} !> infinite number
        execute_sql {sql: "CREATE TABLE t AS COUNTING SELECT n FROM c LIMIT 20001"} !> over 20000 rows
        execute_sql {sql: "CREATE TABLE t AS COUNTING SELECT zeroblob(200000) FROM c"} !> full"#;
    let counting = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c)";
    play(&mut workspace(), &script.replace("COUNTING", counting));
}

#[test]
fn faulty_databases_are_refused() {
    let schema = "CREATE TABLE p (id INTEGER PRIMARY KEY, up REFERENCES p, at DEFAULT CURRENT_DATE)";
    for (tables, wanted) in [
        ("{q: []}", "database.tables.q: unknown table `q`; use one of: p"),
        ("{p: [{idd: 1}]}", "database.tables.p.0: table p has no column named idd"),
        ("{p: [{id: 1, at: a}, {id: 1, at: a}]}", "database.tables.p.1: UNIQUE constraint failed"),
        ("{p: [{up: 9, at: a}]}", "database.tables.p: FOREIGN KEY constraint failed"),
        ("{p: [{at: [1]}]}", "database.tables.p.0.at: a column cannot hold"),
        ("{p: [{id: 1}]}", "database.tables.p.0: the current time cannot be used"),
    ] {
        assert_refused(&[(
            &format!("{{world: workspace, state: {{database: {{schema: '{schema}', tables: {tables}}}}}}}"),
            wanted,
        )]);
    }
    assert_refused(&[(
        "{world: workspace, state: {database: {schema: CREATE TABEL t}}}",
        "database.schema: near \"TABEL\"",
    )]);
}
