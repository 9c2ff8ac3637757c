/// The candidate that `wrong` is most likely a misspelling of. Case is ignored, and swapping neighbours is one edit.
pub(crate) fn closest<'c>(wrong: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    // Both bounds keep a shader full of long, unknown names cheap.
    const LONGEST_NAME: usize = 40;
    const MOST_CANDIDATES: usize = 2000;
    if wrong.len() > LONGEST_NAME {
        return None;
    }
    let (allowed, lowercase) = ((wrong.len() / 3).min(3), wrong.to_ascii_lowercase());
    candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .filter(|candidate| *candidate != wrong && candidate.len().abs_diff(wrong.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&lowercase, &candidate.to_ascii_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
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
