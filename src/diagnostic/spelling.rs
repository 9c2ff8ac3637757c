/// The candidate that `wrong` is most likely a misspelling of.
pub(crate) fn closest<'c>(wrong: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    // Both bounds keep a shader full of long, unknown names cheap.
    const LONGEST_NAME: usize = 40;
    const MOST_CANDIDATES: usize = 2000;
    if wrong.len() > LONGEST_NAME {
        return None;
    }
    let allowed = (wrong.len() / 3).min(3);
    candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .filter(|candidate| *candidate != wrong && candidate.len().abs_diff(wrong.len()) <= allowed)
        .map(|candidate| (distance(wrong.as_bytes(), candidate.as_bytes()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// Edits between two names, ignoring letter case. Swapping two neighbours is one edit.
fn distance(a: &[u8], b: &[u8]) -> usize {
    let same = |i: usize, j: usize| a[i].eq_ignore_ascii_case(&b[j]);
    let mut older = vec![0; b.len() + 1];
    let mut above: Vec<usize> = (0..=b.len()).collect();
    for i in 0..a.len() {
        let mut row = vec![i + 1; b.len() + 1];
        for j in 0..b.len() {
            row[j + 1] = (above[j] + usize::from(!same(i, j))).min(above[j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j) {
                row[j + 1] = row[j + 1].min(older[j - 1] + 1);
            }
        }
        older = std::mem::replace(&mut above, row);
    }
    above[b.len()]
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn finds_near_names_and_no_far_ones() {
        assert_eq!(closest("lenght", ["light", "length"]), Some("length"));
        assert_eq!(closest("gl_fragcolor", ["gl_FragCoord", "gl_FragColor"]), Some("gl_FragColor"));
        assert_eq!(closest("x", ["y"]), None);
        assert_eq!(closest("normal", ["tangent"]), None);
    }
}
