//! A tree as text, for people: a line for each node.
//!
//! ```text
//!    3    Assign = : highp vec4
//!    3      Variable gl_Position : highp vec4
//!    3      Constant 0.0, 0.0, 0.0, 1.0 : vec4
//! ```

use std::fmt::Write;

use crate::config::Limits;
use crate::diagnostic::{Diagnostics, too_much_text};
use crate::tree::{Cx, Flow, Hint, Kind, Module, Node, Precision, Scalar, Span, Traverser, Ty, walk};

/// What the dump says of one node.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Description {
    /// The name of its [`Kind`].
    pub kind: &'static str,
    /// Its operator, name or value; empty if it has none. For a plugin's built-in, the stable id.
    pub detail: String,
    /// Its type, or that of the variable or function result that it declares.
    pub ty: Option<String>,
    /// The precision that goes with that type.
    pub precision: Precision,
    /// The line where it starts, unless a pass made it.
    pub line: Option<usize>,
}

impl Description {
    /// Describes `node` without its children.
    pub fn of<'a>(module: &Module<'a>, node: &Node<'a>) -> Description {
        let (kind, detail) = kind_and_detail(module, node);
        let (ty, precision): (Option<Ty>, _) = match node.kind() {
            Kind::Declare(id, _) => (Some(module[id].ty), module[id].precision),
            Kind::Function(id, _) => (Some(module[id].result), module[id].precision),
            _ => (node.is_expression().then(|| node.ty()), node.precision()),
        };
        let line = (node.span() != Span::NONE).then(|| module.locate(node.span()).line());
        Description { kind, detail, ty: ty.map(|ty| module.type_name(ty)), precision, line }
    }
}

fn kind_and_detail<'a>(module: &Module<'a>, node: &Node<'a>) -> (&'static str, String) {
    let hint = |hint: Hint| if hint == Hint::None { String::new() } else { format!("[{hint:?}]").to_lowercase() };
    let (kind, detail) = match node.kind() {
        Kind::Constant(values) => {
            return ("Constant", values.iter().map(Scalar::to_string).collect::<Vec<_>>().join(", "));
        }
        Kind::Unary(op, _) if op.is_postfix() => return ("Unary", format!("postfix {}", op.symbol())),
        Kind::Assign(op, _) => return ("Assign", format!("{}=", op.map_or("", |op| op.symbol()))),
        Kind::Swizzle(swizzle, _) => return ("Swizzle", swizzle.to_string()),
        Kind::Call(id, _) => return ("Call", module.signature(id)),
        Kind::Function(id, _) => return ("Function", module.signature(id)),
        Kind::Case(label) => return ("Case", label.map_or("default".to_owned(), |label| label.to_string())),
        Kind::If(it, _) => return ("If", hint(it)),
        Kind::For(it, _) => return ("For", hint(it)),
        Kind::While(it, _) => return ("While", hint(it)),
        Kind::DoWhile(it, _) => return ("DoWhile", hint(it)),
        Kind::Variable(id) => ("Variable", module.text(module[id].name)),
        Kind::Declare(id, _) => ("Declare", module.text(module[id].name)),
        Kind::Unary(op, _) => ("Unary", op.symbol()),
        Kind::Binary(op, _) => ("Binary", op.symbol()),
        Kind::Field(position, base) => {
            ("Field", module.types.fields(base.ty()).get(position as usize).map_or("", |it| module.text(it.name)))
        }
        Kind::Builtin(op, _) => ("Builtin", op.name()),
        Kind::Plugin(id, _) => ("Plugin", module.plugin_id(id)),
        Kind::Intrinsic(name, _) => ("Intrinsic", module.text(name)),
        Kind::Ternary(_) => ("Ternary", ""),
        Kind::Index(_) => ("Index", ""),
        Kind::Construct(_) => ("Construct", ""),
        Kind::TypeArgument => ("TypeArgument", ""),
        Kind::Empty => ("Empty", ""),
        Kind::Block(_) => ("Block", ""),
        Kind::Switch(_) => ("Switch", ""),
        Kind::Break => ("Break", ""),
        Kind::Continue => ("Continue", ""),
        Kind::Discard => ("Discard", ""),
        Kind::Return(_) => ("Return", ""),
    };
    (kind, detail.to_owned())
}

/// The whole tree: each node's line, kind, precision and type, indented by its depth.
///
/// If that is more than the default `MaxOutputSize`, the text is the error of [`dump_within`].
pub fn dump(module: &Module<'_>) -> String {
    dump_within(module, &Limits::default()).unwrap_or_else(|errors| errors.info_log())
}

/// As [`dump`], but refuses a text of more than [`Limits::max_output_size`].
pub fn dump_within(module: &Module<'_>, limits: &Limits) -> Result<String, Diagnostics> {
    let mut dump = Dump { text: String::new(), largest: limits.max_output_size as usize };
    walk(module, &mut dump);
    if dump.is_too_long() {
        Err(too_much_text("the tree's text", limits.max_output_size).into())
    } else {
        Ok(dump.text)
    }
}

struct Dump {
    text: String,
    largest: usize,
}

impl Dump {
    fn is_too_long(&self) -> bool {
        self.text.len() > self.largest
    }
}

impl<'a> Traverser<'a> for Dump {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        // Past this, the depth is a number: indentation would make the text grow as depth times length.
        const DEEPEST: usize = 60;
        let Some(depth) = cx.depth().checked_sub(1) else { return Flow::Children };
        let Description { kind, detail, ty, precision, line } = Description::of(cx.module, node);
        let line = line.map_or(String::new(), |line| line.to_string());
        let _ = write!(self.text, "{line:>4}  {:1$}", "", 2 * depth.min(DEEPEST));
        let depth = if depth > DEEPEST { format!("({depth})") } else { String::new() };
        let words = [
            depth.as_str(),
            kind,
            &detail,
            if ty.is_some() { ":" } else { "" },
            precision.name(),
            ty.as_deref().unwrap_or(""),
        ];
        self.text
            .extend([words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").as_str(), "\n"]);
        if self.is_too_long() { Flow::Stop } else { Flow::Children }
    }
}
