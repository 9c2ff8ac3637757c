//! The oracle itself notices what it is there to notice.

use subtend::Target;
use subtend::tree::{BinaryOp, Cx, Edit, Kind, Node, Traverser, rewrite};

use crate::support::oracle::{Case, Expectation, check, check_untranslated};

fn case(statements: &str) -> Case {
    let source = format!(
        "#version 300 es\n// Green, unless the statements go wrong.\n// uniform one = 1\n\
        precision highp float; uniform int one; out vec4 color; float global;\n\
        void main() {{ color = vec4(0, 1, 0, 1); {statements} }}"
    );
    Case::of_fragment("case", &source)
}

#[test]
fn what_a_translation_must_not_leave_is_a_fault() {
    // The statements, and the fault on GL and on Direct3D.
    let cases = [
        ("vec2 v = vec2(0); color.r = v[one];", None, None),
        ("vec2 v = vec2(0); color.r = v[2 * one];", Some("index 2"), Some("index 2")),
        ("float a[2]; a[-one] = 0.0;", Some("index -1"), Some("index -1")),
        ("float x; color.r = x * 0.0;", Some("never written"), Some("never written")),
        ("float x; if (gl_FragCoord.x > 1.0) x = 0.0; color.r = x;", Some("not all written"), Some("not all written")),
        ("color.r += global;", Some("never written"), None),
        ("color.g = 0.5;", Some("output 0"), Some("output 0")),
        ("while (one > 0) if (one > 1) break;", Some("step budget"), Some("step budget")),
        ("while (one > 0) if (one > 1) break; else discard;", Some("output 0"), Some("step budget")),
    ];
    for (statements, on_gl, on_direct3d) in cases {
        for (wanted, is_for_direct3d) in [(on_gl, false), (on_direct3d, true)] {
            match (check_untranslated(&case(statements), is_for_direct3d), wanted) {
                (Err(fault), Some(wanted)) => assert!(fault.contains(wanted), "{statements}: {fault}"),
                (outcome, _) => assert!(outcome.is_ok() && wanted.is_none(), "{statements}: {outcome:?}"),
            }
        }
    }
}

struct OrAsAnd;

impl<'a> Traverser<'a, Edit> for OrAsAnd {
    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        if let Kind::Binary(BinaryOp::Or, operands) = node.kind() {
            cx.replace(node.with_kind(Kind::Binary(BinaryOp::And, operands)));
        }
    }
}

#[test]
fn a_failure_names_the_case_the_target_and_the_pass() {
    let mut case = Case { expectation: Expectation::AsParsed, ..case("color.r = float(one == 0 || one == 1);") };
    assert_eq!(check(&case, Target::Hlsl), Ok(()));
    case.compiler = case.compiler.pass("or_as_and", |module, _| rewrite(module, &mut OrAsAnd));
    let failure = check(&case, Target::Hlsl).unwrap_err();
    assert!(failure.starts_with("case, Hlsl, fragment shader, after or_as_and: output 0"), "{failure}");
}
