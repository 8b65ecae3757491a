//! The order of columns after dplyr's `relocate`.

/// The positions of `count` columns once those at `moved` stand after the first `ahead`.
pub fn relocated(count: usize, moved: &[usize], ahead: usize) -> Vec<usize> {
    let (first, last): (Vec<usize>, Vec<usize>) =
        (0..count).filter(|at| !moved.contains(at)).partition(|&at| at < ahead);
    [&first, moved, &last].concat()
}
