#include "rich_row.hpp"

#include <algorithm>
#include <map>
using namespace assay;
ASSAY_MODULE("lemma-19", "5.3");

/// # Lemma 19: a row with many different distributions
///
/// This is Lemma 14 for randomized learners. Let $`Q`$ be a symmetric $`2^n \times 2^n`$ matrix of
/// distributions, where $`Q_{ij}`$ is supported between $`i`$ and $`j`$. Then some row has
/// $`n + 1`$ cells $`p_1, \dots, p_{n+1}`$, and there are disjoint sets $`S_1, \dots, S_{n+1}`$,
/// with
///
/// ```math
/// p_i(S_i) \ge \tfrac12 \quad \text{for every } i.
/// ```
///
/// **How it is checked.** The induction is run as a recursion. The cells and sets that it returns
/// are then tested against the statement.
///
/// ## The proof
///
/// A block of one index has its diagonal cell, a point mass. A larger block is cut in two, and each
/// half gives a row whose sets lie inside that half: $`r`$ from the lower and $`k`$ from the upper.
/// The cell $`Q_{rk}`$ belongs to both rows, and has at least half its mass in one of the halves.
/// That half is a new set for the row of the other.
RichRow rich_row(const MassUpTo& mass, int first, int last) {
    spend(5);
    if (first == last) return {first, {{first, first, first}}};
    const int middle = (first + last) / 2;
    RichRow lower = rich_row(mass, first, middle);
    RichRow upper = rich_row(mass, middle + 1, last);
    if (2 * mass(lower.row, upper.row, middle) >= 1) {
        upper.cells.push_back({lower.row, first, middle});
        return upper;
    }
    lower.cells.push_back({upper.row, middle + 1, last});
    return lower;
}

/// ## The statement
///
/// The recursion reads one cell at each of the $`2^n - 1`$ cuts, and no other cell matters. So only
/// those are drawn: `Q(s)` is the cell that is read at the cut after the point $`s`$, with any mass
/// outside its interval wrapped into it. The recursion can thus get every answer that a matrix of
/// the lemma could give.
static Distribution wrapped_into(const Distribution& drawn, int r, int k) {
    std::vector<int> moved(drawn.size());
    for (int x = 1; x <= drawn.size(); ++x) {
        moved[x - 1] = r <= x && x <= k ? x : r + x % (k - r + 1);
    }
    return drawn.map(moved, drawn.size());
}

ASSAY_CLAIM("statement") {
    const auto n = c.integer("n", at_least(1).searched_to(6));
    const int size = exp2(n).to_int();
    const auto answers = c.kernel("Q", size - 1, size);
    std::map<std::pair<int, int>, Distribution> q;
    const auto read = [&](int r, int k, int middle) {
        const auto& cell = q.emplace(std::pair(r, k), wrapped_into(answers(middle), r, k)).first;
        return cell->second(Subset::range(size, 1, middle));
    };
    const auto [row, cells] = rich_row(read, 1, size);
    q.emplace(std::pair(row, row), Distribution::point_mass(size, row));

    Subset columns(size);
    Subset covered(size);
    for (const auto& [column, first, last] : cells) {
        const Subset set = Subset::range(size, first, last);
        c.show(q.at(std::minmax(row, column))(set) >= 0.5_q);
        c.show((set & covered).empty());
        covered = covered | set;
        columns.insert(column);
    }
    c.show(Real(columns.size()) == n + 1);
}
