#pragma once

// The recursion of Lemma 19, which Theorem 13 runs too. lemma_19_rich_row.cpp defines it.
#include "assay/assay.hpp"

/// A row of a matrix of distributions, and some of its cells.
struct RichRow {
    /// The cell in this column has at least half its mass on the points first..last.
    struct Cell {
        int column, first, last;
    };

    int row;
    std::vector<Cell> cells;
};

/// The mass that the cell (r, k), where r < k, puts on the points up to `middle`.
using MassUpTo = std::function<assay::Real(int r, int k, int middle)>;

RichRow rich_row(const MassUpTo& mass, int first, int last);
