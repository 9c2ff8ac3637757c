//! Layout qualifiers (ESSL 3.00 §4.3.8).

use super::qualifiers::{Class, Qualifiers};
use crate::config::Extension;
use crate::diagnostic::{Code, Diagnostic, closest};
use crate::front::glsl::Builder;
use crate::front::glsl::syntax::StorageWord;
use crate::front::kinds;
use crate::tree::{DepthLayout, Span};

#[derive(Clone, Copy)]
pub(super) enum Layout {
    Location(u32),
    BlendIndex(u32),
    Views(u32),
    /// `std140`; or outside WebGL, `shared` or `packed`, for which std140 is one valid choice.
    Packing,
    RowMajor(bool),
    Depth(DepthLayout),
}

const NAMES: [&str; 6] = ["location", "index", "num_views", "std140", "row_major", "column_major"];

impl Qualifiers {
    /// The last layout that `pick` takes, since a later one overrides an earlier.
    pub fn last_layout<T>(&self, pick: impl Fn(Layout) -> Option<T>) -> Option<T> {
        self.layout.iter().rev().find_map(|&(layout, _)| pick(layout))
    }

    pub fn is_row_major(&self) -> Option<bool> {
        self.last_layout(|layout| if let Layout::RowMajor(is_row_major) = layout { Some(is_row_major) } else { None })
    }
}

impl Builder<'_, '_> {
    /// Reads the items that start at token `at`, and returns the token after the closing bracket.
    pub(super) fn layout_list(&mut self, mut at: u32, items: &mut Vec<(Layout, Span)>) -> u32 {
        loop {
            let has_value = self.kind(at + 1) == kinds::ASSIGN;
            let span = Span { start: at, end: at + if has_value { 3 } else { 1 } };
            items.extend(self.layout_item(span, has_value).map(|item| (item, span)));
            at = span.end + 1;
            if self.kind(span.end) != b',' {
                return at;
            }
        }
    }

    fn layout_item(&mut self, span: Span, has_value: bool) -> Option<Layout> {
        let name = self.text(span.start);
        let value = match has_value.then(|| self.number(span.start + 2)) {
            Some(number) if number.ty().is_error() => return None,
            Some(number) => {
                number.as_scalar().filter(|it| it.kind().is_integer()).and_then(|it| u32::try_from(it.to_i64()).ok())
            }
            None => None,
        };
        let depth = DepthLayout::ALL.into_iter().find(|layout| layout.name() == name);
        let error = |message: String| Diagnostic::error(Code::BadLayout, span, message);
        let error = match (name, value, depth) {
            ("location", Some(location), _) => return Some(Layout::Location(location)),
            ("index", Some(index @ 0..=1), _) => {
                self.require_extension(span, name, Extension::BlendFuncExtended);
                return Some(Layout::BlendIndex(index));
            }
            ("num_views", Some(count @ 1..), _) => {
                self.require_extension(span, name, Extension::Multiview);
                return Some(Layout::Views(count));
            }
            ("location", ..) => error("`location` needs an integer, as in `location = 0`".into()),
            ("index", ..) => error("`index` must be 0 or 1".into()),
            ("num_views", ..) => error("`num_views` needs a positive integer".into()),
            ("shared" | "packed", ..) if self.config.spec.is_webgl() => {
                error(format!("WebGL does not allow the layout `{name}`"))
                    .help("use `std140`, which is also the default")
            }
            ("std140" | "shared" | "packed", ..) if !has_value => return Some(Layout::Packing),
            ("row_major" | "column_major", ..) if !has_value => return Some(Layout::RowMajor(name == "row_major")),
            (_, _, Some(DepthLayout::Unchanged)) if self.config.spec.is_webgl() => {
                error(format!("WebGL does not allow the layout `{name}`"))
            }
            (_, _, Some(depth)) if !has_value => {
                self.require_extension(span, name, Extension::ConservativeDepth);
                return Some(Layout::Depth(depth));
            }
            _ if depth.is_some() || NAMES.contains(&name) => error(format!("`{name}` takes no value")),
            _ => error(format!("there is no layout qualifier called `{name}`"))
                .maybe_help(closest(name, NAMES).map(|known| format!("did you mean `{known}`?"))),
        };
        self.sink.report(error);
        None
    }

    /// Reports each layout qualifier that `is_allowed` refuses.
    pub(super) fn allow_layouts(&mut self, qualifiers: &Qualifiers, what: &str, is_allowed: impl Fn(Layout) -> bool) {
        for &(_, span) in qualifiers.layout.iter().filter(|&&(layout, _)| !is_allowed(layout)) {
            self.sink.error(
                Code::BadLayout,
                span,
                format!("the layout `{}` is not allowed on {what}", self.text(span.start)),
            );
        }
    }

    /// An output has at most one `location` (ESSL 3.00 §4.3.8.2) and one `index`.
    pub(super) fn refuse_repeated_layouts(&mut self, qualifiers: &Qualifiers) {
        let (mut has_location, mut has_index) = (false, false);
        for &(layout, span) in &qualifiers.layout {
            let is_given = match layout {
                Layout::Location(_) => &mut has_location,
                Layout::BlendIndex(_) => &mut has_index,
                _ => continue,
            };
            if std::mem::replace(is_given, true) {
                let message = format!("an output can have only one `{}`", self.text(span.start));
                self.sink.error(Code::BadLayout, span, message);
            }
        }
    }

    /// `layout(row_major) uniform;` and `layout(num_views = 2) in;`.
    pub(super) fn default_layout(&mut self, qualifiers: &Qualifiers, span: Span) {
        const WHAT: &str = "a default layout";
        match qualifiers.storage {
            _ if !qualifiers.has(Class::Layout) || !self.scopes.is_global() => {
                return self.sink.error(Code::Syntax, Span::token(span.end - 1), "expected a type, found `;`");
            }
            Some(StorageWord::Uniform) => {
                self.allow_layouts(qualifiers, WHAT, |layout| matches!(layout, Layout::Packing | Layout::RowMajor(_)));
                self.blocks_are_row_major = qualifiers.is_row_major().unwrap_or(self.blocks_are_row_major);
            }
            Some(StorageWord::In) if !self.is_fragment() => {
                self.allow_layouts(qualifiers, WHAT, |layout| matches!(layout, Layout::Views(_)));
                if let Some(count) =
                    qualifiers.last_layout(|it| if let Layout::Views(count) = it { Some(count) } else { None })
                {
                    self.set_view_count(count, span);
                }
            }
            _ => self.sink.error(
                Code::BadLayout,
                span,
                "only `uniform`, and `in` in a vertex shader, can have a default layout",
            ),
        }
        self.allow_only(qualifiers, &[Class::Layout, Class::Storage], WHAT);
    }

    fn set_view_count(&mut self, count: u32, span: Span) {
        let limit = self.config.limits.max_views;
        if count > limit {
            self.sink.report(
                Diagnostic::error(Code::BadLayout, span, format!("{count} views are too many"))
                    .limit("MaxViewsOVR", limit),
            );
        } else if let Some(earlier) = self.module.view_count.replace(count).filter(|&earlier| earlier != count) {
            self.sink.error(Code::BadLayout, span, format!("the number of views was already declared as {earlier}"));
        }
    }
}
