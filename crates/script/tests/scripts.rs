//! What scripts can say, and what they cannot do.

use rulelab_core::{CheckedRule, CheckedTopology, Limits, Origin, Point, Result, Source};
use rulelab_plugin::Spec;
use rulelab_script::{ScriptOutput, load_rule, load_topology};
use std::sync::mpsc;

fn rule(spec: &str, text: &str) -> Result<CheckedRule> {
    printing_rule(spec, text, &ScriptOutput::default())
}

fn printing_rule(spec: &str, text: &str, output: &ScriptOutput) -> Result<CheckedRule> {
    let source = Source::new("r.rhai", text);
    load_rule("r", &Spec::parse(spec)?, &source, &Origin::Linked, &Limits::default(), output)
}

fn topology(size: (u32, u32), text: &str) -> Result<CheckedTopology> {
    let source = Source::new("t.rhai", text);
    let spec = Spec::parse("t")?;
    load_topology(
        "t",
        &spec,
        &source,
        &Origin::Linked,
        size,
        &Limits::default(),
        &ScriptOutput::default(),
    )
}

#[test]
fn parameters_reach_constants_functions_and_the_name() {
    let text = r#"const states = param("states", 3);
        const gain = param("gain", 0.5);
        fn next(cell, around) { (around.sum() + 1) % states }"#;
    let seven_states = rule("r(states=7)", text).unwrap();
    assert_eq!(seven_states.name(), "r(states=7,gain=0.5)");
    assert_eq!(seven_states.outcomes_of(0, &[1, 2, 0, 0, 0, 0, 0, 2]).unwrap(), [6]);

    assert!(rule("r(stats=7)", text).unwrap_err().message().contains("takes states, gain"));
    assert!(rule("r(states=many)", text).unwrap_err().to_string().starts_with("r.rhai:1:"));
}

#[test]
fn positions_can_be_asked_about() {
    let text = "const states = 4;
        fn next(cell, around) { if cell == 0 { around.ne } else { around.at(-1, 0) } }";
    let compass = rule("r", text).unwrap();
    let next = |state, neighbors: [u8; 8]| compass.outcomes_of(state, &neighbors).unwrap()[0];
    assert_eq!(next(0, [0, 2, 0, 0, 0, 0, 3, 0]), 2);
    assert_eq!(next(0, [0, 3, 0, 0, 0, 0, 2, 0]), 3);
    assert_eq!(next(1, [0, 2, 0, 0, 0, 0, 3, 0]), 3);
}

#[test]
fn draws_can_be_asked_about() {
    let text = r#"const neighborhood = [[2, 1]];
        const draws = #{ b: 0.25, a: 1 };
        fn next(cell, around) { around.draw("b") }"#;
    let random = rule("r", text).unwrap();
    assert_eq!(random.info().draws, [1.0, 0.25]);
    assert_eq!(random.outcomes_of(0, &[0]).unwrap(), [0, 0, 1, 1]);
}

#[test]
fn a_misbehaving_script_is_stopped_at_its_line() {
    for (line, complaint) in [
        ("loop { }", "runs too long"),
        ("let a = [1]; loop { a += a; }", "over the limit"),
        ("let s = \"x\"; s.pad(9000000000, 'x'); 0", "over the limit"),
        ("let a = []; a.pad(9000000000, 0); 0", "over the limit"),
        ("blob(9000000000); 0", "over the limit"),
        ("let s = \"x\"; s.pad(9, \"\"); 0", "an empty one"),
        ("let s = \"x\"; s.pad(999999, 'x'); s.replace(\"x\", s); 0", "over the limit"),
        ("let s = \"x\"; s.pad(999999, 'x'); s.replace('x', s); 0", "over the limit"),
        ("let f = Fn(\"f\"); loop { f = f.curry(f, f); }", "over the limit"),
        ("let a = [Fn(\"f\")]; loop { a[0] = a[0].curry(a[0]); }", "over the limit"),
        ("let s = \"\"; s.pad(9000, \"{\\\"a\\\":\"); parse_json(s); 0", "complexity"),
        ("next(cell, around)", "Stack overflow"),
        ("sleep(100); 0", "cannot sleep"),
        ("import \"other\" as m; 0", "import"),
        ("eval(\"0\")", "eval"),
        ("timestamp(); 0", "not found"),
        ("around.at(5, 5)", "not in the neighborhood"),
        ("around.draw(0)", "no draw"),
        ("1 +* 2", "Unexpected"),
    ] {
        let outcome = rule("r", &format!("fn next(cell, around) {{\n{line}\n}}"))
            .and_then(|rule| rule.outcomes_of(0, &[0; 8]));
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains("r.rhai:2:") && message.contains(complaint), "{line}: {message}");
    }
}

#[test]
fn a_state_out_of_range_names_the_neighborhood() {
    let message = rule("r", "fn next(cell, around) { around.count(1) }")
        .unwrap()
        .outcomes_of(1, &[1, 1, 0, 0, 0, 0, 0, 0])
        .unwrap_err()
        .to_string();
    assert!(
        message.contains("gave `2` for a cell in state 1 with neighbors [1, 1, 0, 0, 0, 0, 0, 0]"),
        "{message}"
    );
}

#[test]
fn a_false_counts_only_is_caught() {
    let liar = rule("r", "const counts_only = true; fn next(cell, around) { around.n }").unwrap();
    assert!(liar.outcomes_of(0, &[0; 8]).unwrap_err().message().contains("counts_only"));
}

#[test]
fn a_topology_gives_a_cell_or_nothing() {
    let text = "fn locate(x, y, width, height) { if y < 0 { () } else { [x - width, y] } }";
    let topology = topology((5, 4), text).unwrap();
    assert_eq!(
        topology.locate(&[Point::new(0, -1), Point::new(5, 2)]).unwrap(),
        [None, Some(Point::new(0, 2))]
    );

    let error = topology.locate(&[Point::new(-1, 0)]).unwrap_err();
    assert!(error.message().contains("(-6, 0), which is off the board"));
}

/// The answer of a `next` with this body, on line 2, for a cell in state 0.
fn answer(body: &str) -> Result<u8> {
    let rule = rule("r", &format!("const states = 256; fn next(cell, around) {{\n{body}\n}}"))?;
    Ok(rule.outcomes_of(0, &[0; 8])?[0])
}

#[test]
fn a_deep_value_is_refused_wherever_it_is_built() {
    for step in [
        "a = [a]",
        "a = #{ inner: a }",
        "let last = a; a = || last",
        "let last = [a]; a = [|| last]",
        "a = Fn(\"f\").curry(a)",
        "a[0] = [a[0]]",
        "let b = []; b.push(take(a)); a = take(b)",
        "a = a.map(|x| [x])",
        "try { throw [a] } catch (b) { a = b }",
        "a.wrap()",
    ] {
        let code =
            format!("fn wrap() {{ this = [this] }}\nlet a = [0]; for i in 0..100000 {{ {step}; }}");
        let (wrap, line) = code.split_once('\n').unwrap();
        let errors = [
            rule("r", &format!("\n{wrap} {line}\nfn next(cell, around) {{ 0 }}")).unwrap_err(),
            answer(&format!("{line} 0 }} {wrap} fn other() {{")).unwrap_err(),
            topology((4, 4), &format!("\n{wrap} fn locate(x, y, w, h) {{ {line} }}"))
                .and_then(|topology| topology.locate(&[Point::new(-1, 0)]))
                .unwrap_err(),
        ];
        for error in errors {
            let message = error.to_string();
            assert!(
                message.contains(".rhai:2:") && message.contains("too deeply"),
                "{step}: {message}"
            );
        }
    }
}

#[test]
fn a_chain_that_grows_at_its_far_end_can_be_freed() {
    let chain = "let link = || { let rest = 0; |next| rest = next };
        let head = link.call();
        let tail = head;
        for i in 0..30000 { let last = link.call(); tail.call(last); tail = last; }";
    assert_eq!(answer(&format!("{chain} 1")).unwrap(), 1);
    for ending in ["head", "throw head", "print([head]); 1"] {
        let message = answer(&format!("{chain} {ending}")).unwrap_err().to_string();
        assert!(message.contains("too deeply"), "{ending}: {message}");
    }
}

#[test]
fn constants_that_double_are_refused() {
    let lines: String = (0..60).map(|i| format!("const a{} = [a{i}, a{i}];", i + 1)).collect();
    let message = answer(&format!("const a0 = 0; {lines} a60.len()")).unwrap_err().to_string();
    assert!(message.contains("r.rhai:2:") && message.contains("over the limit"), "{message}");
}

#[test]
fn copying_counts_toward_the_limit_on_operations() {
    let limits = Limits { script_operations: 1000, ..Limits::default() };
    let spec = Spec::parse("r").unwrap();
    let output = ScriptOutput::default();
    for step in ["let b = a", "a.push(0)", "a += [0]"] {
        let text = format!("let a = [];\na.pad(100000, 0);\nfor i in 0..99 {{ {step}; }}");
        let source = Source::new("r.rhai", &text);
        let outcome = load_rule("r", &spec, &source, &Origin::Linked, &limits, &output);
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains("r.rhai:3:") && message.contains("copying"), "{step}: {message}");
    }
}

#[test]
fn closures_tables_and_strings_in_ordinary_use_work() {
    for body in [
        "let k = 2; [1, 2, 3].map(|x| x * k).reduce(|sum, x| sum + x, -5)",
        "let f; f = |n| if n == 0 { 4 } else { 1 + call(f, n - 1) }; call(f, 3)",
        "let a = [0]; a[0] = || a; print(a); debug(a); switch a { 1 => 1, _ => 7 }",
        "let a = 7; for i in 0..100 { a = [a] } for i in 0..100 { a = a[0] } a",
        "let t = []; t.pad(50000, 0); for i in 1..50000 { t[i] = t[i - 1] + 1 } t[7]",
        "let t = []; t.pad(20000, 7); let x = 0; for i in 0..20000 { x = call(|| t[i]) } x",
        r#"let s = "a"; s.pad(4, "ba"); s.replace("a", "xy"); s.replace('b', "z"); s.len() + 1"#,
    ] {
        assert_eq!(answer(body).map_err(|error| error.to_string()), Ok(7), "{body}");
    }
}

#[test]
fn long_ordinary_code_runs() {
    let joined =
        |part: fn(u32) -> String, between| (1..=900).map(part).collect::<Vec<_>>().join(between);
    for body in [
        joined(|i| format!("if cell == {i} {{ 1 }}"), " else ") + " else { 7 }",
        joined(|_| "around.count(1)".into(), " + ") + " + 7",
        format!("if {} {{ 1 }} else {{ 7 }}", joined(|i| format!("cell == {i}"), " || ")),
        format!("switch cell {{ {}, _ => 7 }}", joined(|i| format!("{i} => 1"), ", ")),
    ] {
        assert_eq!(answer(&body).map_err(|error| error.to_string()), Ok(7), "{}", &body[..40]);
    }
}

#[test]
fn deep_code_does_not_overflow_the_stack() {
    let sum = " + cell".repeat(400);
    for (body, complaint) in [
        (format!("{}0{}", "(".repeat(50000), ")".repeat(50000)), "too complex"),
        (format!("{}cell", "- ".repeat(20000)), "too complex"),
        (format!("cell{}", ".abs()".repeat(9000)), "too complex"),
        (format!("{}cell{}", "(".repeat(20), format!("{sum})").repeat(20)), "too complex"),
        (format!("next(cell, around){sum}{sum}"), "Stack overflow"),
    ] {
        let message = answer(&body).unwrap_err().to_string();
        assert!(message.contains("r.rhai:2:") && message.contains(complaint), "{message}");
    }
}

/// What a rule prints while it is loaded and asked once.
fn printed(text: &str) -> Vec<String> {
    let (sender, lines) = mpsc::channel();
    let output = ScriptOutput::new(move |line| sender.send(line.to_owned()).unwrap());
    let _ = printing_rule("r", text, &output).and_then(|rule| rule.outcomes_of(0, &[0; 8]));
    lines.try_iter().collect()
}

#[test]
fn printed_lines_have_their_place_and_come_before_a_failure() {
    let text =
        "print(\"a\\x1b[2J\\nb\");\nfn next(cell, around) {\n  debug([cell, \"c\"]); throw 1 }";
    assert_eq!(
        printed(text),
        ["r.rhai:1:1: a\u{fffd}[2J", "r.rhai:1:1: b", "r.rhai:3:3: [0, \"c\"]"]
    );
}

#[test]
fn a_call_that_needs_a_large_stack_prints_once() {
    let text = format!("fn next(cell, around) {{\nprint(1); cell{} }}", " + cell".repeat(900));
    assert_eq!(printed(&text), ["r.rhai:2:1: 1"]);
}

#[test]
fn printing_is_bounded() {
    let lines =
        printed("for i in 0..60 { print(i) } fn next(c, a) { for i in 0..999 { print(i) } 0 }");
    assert_eq!(lines.len(), 101);
    assert!(lines[99].ends_with(": 39") && lines[100].ends_with("the rest is left out"));
}

#[test]
fn a_topology_answers_many_points_as_it_answers_each() {
    let wrap = "fn wrap(at, length) { (at % length + length) % length }";
    let points: Vec<Point> = (-25..35)
        .flat_map(|y| (-25..35).map(move |x| Point::new(x, y)))
        .filter(|point| !(0..9).contains(&point.x) || !(0..7).contains(&point.y))
        .collect();
    for body in [
        "[wrap(x, w), wrap(y, h)]",
        "if y < 0 || y >= h { () } else { [wrap(-x, w), 3] }",
        "while x < 0 { x += w; y += 1; } while x >= w { x -= w; } [x, min(abs(y), h - 1)]",
        "if x == y { return; } [(x ^ y) & 7, wrap(100 / (x - y), h)]",
        "switch x { -1 => [1, 1], _ => [2, 2] }",
        "if x > 3.5 { [1, 1] } else { [2, 2] }",
        "if [x] == [-2] { [1, 1] } else { [2, 2] }",
        "if x != () && y != true { [1, 1] } else { [2, 2] }",
    ] {
        let surface =
            topology((9, 7), &format!("{wrap} fn locate(x, y, w, h) {{ {body} }}")).unwrap();
        let alone = points.iter().map(|&point| surface.locate(&[point]).unwrap()[0]);
        assert!(surface.locate(&points).unwrap().into_iter().eq(alone), "{body}");
    }

    let failing = topology((9, 7), "fn locate(x, y, w, h) { [0, 1 / (x - 30) * 0] }").unwrap();
    assert!(failing.locate(&points).unwrap_err().message().contains("zero"));
}
