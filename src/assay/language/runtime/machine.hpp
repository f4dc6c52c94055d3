#pragma once

#include "assay/language/runtime/law.hpp"
#include "assay/language/runtime/partition.hpp"
#include "assay/language/typing/program.hpp"
#include "assay/number/work.hpp"

#include <list>

namespace assay::language {

Relation relation_of(Operator op);

/// The outcomes of positive mass of some random variables, one row each.
struct Outcomes {
    struct Column {
        Slot slot;
        Ref<Set> alphabet;
        /// For each row, a position in the alphabet.
        std::vector<int> positions;
    };

    std::vector<Column> columns;
    Distribution law;

    int rows() const { return law.size(); }
};

/// Evaluates the terms of one program, for one case on one thread.
class Machine {
public:
    explicit Machine(const Program& program)
        : program_(program), cells_(program.slots.size() + program.memo_count) {}

    void assign(Slot slot, Object value) {
        cells_[slot].value = std::move(value);
        cells_[slot].time = ++clock_;
    }
    /// While this lives, a parameter holds a trial value. What is computed from it is forgotten.
    class Trial {
    public:
        explicit Trial(Machine& machine) : machine_(machine) {}
        ~Trial() { machine_.forget(); }
        Trial(const Trial&) = delete;
        Trial& operator=(const Trial&) = delete;

    private:
        Machine& machine_;
    };

    Object value(TermRef term) {
        if (term->op == Op::slot) return cells_[term->slot].value;
        return term->memo < 0 ? compute(term) : remembered(term);
    }
    Real number(TermRef term) {
        if (term->op == Op::constant) return term->number;
        if (term->op == Op::slot) return cells_[term->slot].value.number();
        return term->memo < 0 ? compute_number(term) : remembered(term).number();
    }
    bool test(TermRef term);
    Ref<Set> set(TermRef term) { return value(term).share<Set>(); }
    Ref<Law> law(TermRef term) { return value(term).share<Law>(); }
    Comparison comparison(TermRef term) {
        return {number(term->operands[0]), relation_of(term->relation), number(term->operands[1])};
    }

    /// Calls `visit` for each assignment of a comprehension's names, until it returns false.
    template <typename Visit> bool for_each(std::span<const Loop> loops, Visit&& visit) {
        spend(1);
        if (loops.empty()) return visit();
        const Loop& loop = loops.front();
        if (loop.kind == Clause::Kind::filter) {
            return !test(loop.source) || for_each(loops.subspan(1), visit);
        }
        const Object source = value(loop.source);
        const bool is_set = source.body()->kind == Body::Kind::set;
        const int count =
            is_set ? source.as<Set>().count() : static_cast<int>(source.items().size());
        for (int i = 0; i < count; ++i) {
            assign(loop.slot, is_set ? source.as<Set>().at(i) : source.items()[i]);
            if (!for_each(loops.subspan(1), visit)) return false;
        }
        return true;
    }

private:
    /// A slot with the time of its last assignment, or a term's value and when it was computed.
    struct Cell {
        Object value;
        std::uint64_t time = 0;
    };

    // machine.cpp
    void forget();
    const Object& remembered(TermRef term);
    Object recall_by_argument(TermRef term);
    Object compute(TermRef term);
    std::vector<Object> values(std::span<const TermRef> terms);
    int position_in(const Set& set, TermRef element);
    Object item(TermRef term);
    Object image(TermRef term);
    Object build_set(TermRef term);
    Object build_table(TermRef term);
    Object build_law(TermRef term);

    // numbers.cpp
    Real compute_number(TermRef term);
    Real arithmetic(TermRef term);
    Real measure(TermRef term);
    bool decide(TermRef term);
    Real in_units(const Real& bits);

    // comprehensions.cpp
    Real fold(TermRef term);
    Object collect(TermRef term);

    // averages.cpp
    class Sweep;
    struct Tally;
    Real expectation(TermRef term);
    Tally tally(TermRef term, std::span<const Loop> draws);
    Tally tally_one(TermRef term);
    const Outcomes& joint_law(const Slots& variables);
    Outcomes free_variables();
    Outcomes extended(const Outcomes& outcomes, Slot slot, TermRef law);
    const Outcomes& outcomes_for(TermRef term, std::optional<Outcomes>& storage);
    std::vector<Object> values_on(const Outcomes& outcomes, TermRef term);
    Partition partition_by(const Outcomes& outcomes, TermRef term);
    std::optional<Partition> partition_by_items(const Outcomes& outcomes, TermRef term);
    Object law_of_term(TermRef term);
    Real information_of(TermRef term);
    bool has_structure(TermRef term);

    // learning.cpp
    Object learning(TermRef term);

    const Program& program_;
    std::vector<Cell> cells_;
    std::uint64_t clock_ = 1;
    /// For terms of one small integer: the value at each integer seen so far.
    std::map<TermRef, std::vector<std::optional<Object>>> tabulated_;
    std::list<std::pair<Slots, Outcomes>> joint_laws_;
    std::optional<Real> ln_2_;
};

} // namespace assay::language
