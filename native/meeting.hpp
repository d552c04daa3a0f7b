// A complete search that meets in the middle.
//
// Walk down any solution until both operands of a step have at most `half` cards. That cuts the
// hand in three: two parts that make the operands, and an outer part that needs the result. So for
// each such cut, combine the two smallest of its tables and look the outcomes up in the third.
#pragma once

#include <future>

#include "tables.hpp"

class Meeting {
public:
    Meeting(const Hand& hand, Rules rules, int half, Watch& watch)
        : hand_(hand), rules_(rules), half_(half), watch_(watch), tables_(hand, rules, watch) {}

    void aim(Ratio target) {
        target_ = value_of(target);
        tables_.aim(target);
    }
    void clear() { tables_.clear(); }

    bool is_solvable() {
        try {
            return open() || std::ranges::any_of(*cuts_, [&](Cut cut) { return bool(meet(cut)); });
        } catch (const Swallowed& swallowed) {
            return !tables_.swallowing(swallowed.part).empty();
        }
    }

    std::optional<Program> solve(unsigned threads) {
        try {
            if (const int part = open()) return tables_.making(part, target_);
            const auto match = first_match(threads);
            if (!match) return {};
            const auto [cut, a, b, need, move] = *match;
            const Program inner =
                joined(move, tables_.making(cut.a, *a), tables_.making(cut.b, *b));
            return tables_.finishing(cut.outer, *need, inner);
        } catch (const Swallowed& swallowed) {
            watch_.cancelled = false;
            return tables_.swallowing(swallowed.part);
        }
    }

private:
    struct Cut {
        int a, b, outer;
    };
    struct Match {
        Cut cut;
        const Value *a, *b, *need;
        Move move;
    };
    struct Hit {
        const Value *x, *y, *z;
        Move move;
    };

    const Hand& hand_;
    const Rules rules_;
    const int half_;
    Watch& watch_;
    Tables tables_;
    Value target_{};
    std::map<const Shape*, std::vector<Cut>> cuts_by_shape_;
    const std::vector<Cut>* cuts_ = nullptr;

    // Prepares for the current hand. Returns a part too small to cut that is a solution, or 0.
    int open() {
        const Shape& shape = *hand_.shape;
        const int most_outer = hand_.size() - half_ - 1;
        tables_.open(std::max(half_, most_outer), most_outer);
        const auto [cuts, is_new] = cuts_by_shape_.try_emplace(&shape);
        if (is_new) cuts->second = cuts_of(shape);
        cuts_ = &cuts->second;
        for (int part = shape.first_usable(rules_); part <= shape.whole(); ++part)
            if (shape.size(part) <= half_)
                if (const Value* value = tables_.makes(part).find(target_.residue))
                    if (are_equal({target_.n, target_.d}, *value)) return part;
        return 0;
    }

    std::vector<Cut> cuts_of(const Shape& shape) const {
        std::vector<Cut> cuts;
        const auto add = [&](int inner, int outer) {
            if (shape.size(inner) > half_)
                for (auto [a, b] : shape.splits(inner))
                    if (shape.size(b) <= half_) cuts.push_back({a, b, outer});
        };
        for (int part = shape.first_usable(rules_); part <= shape.whole(); ++part) {
            add(part, 0);
            for (auto [small, large] : shape.splits(part)) {
                add(large, small);
                if (small != large) add(small, large);
            }
            if (cuts.size() > 5'000'000) throw Declined{};
        }
        // Small tables first, so that a solvable hand may never need the large ones.
        std::ranges::stable_sort(cuts, {}, [&](Cut cut) {
            return std::max(shape.size(cut.b), shape.size(cut.outer) + 1);
        });
        return cuts;
    }

    // Cuts are handed out in order and the earliest match wins, however many threads there are.
    std::optional<Match> first_match(unsigned threads) {
        std::atomic<size_t> next = 0, earliest = cuts_->size();
        std::optional<Match> best;
        std::exception_ptr failure;
        std::mutex results;
        const auto work = [&] {
            try {
                // Neighbouring cuts need the same tables, so one thread takes a run of them.
                constexpr size_t RUN = 32;
                for (size_t start; (start = next.fetch_add(RUN)) < earliest;)
                    for (size_t index = start; index < start + RUN && index < earliest; ++index)
                        if (const auto match = meet((*cuts_)[index])) {
                            const std::lock_guard lock(results);
                            if (index < earliest) earliest = index, best = match;
                        }
            } catch (...) {
                const std::lock_guard lock(results);
                if (!failure) failure = std::current_exception();
                watch_.cancelled = true;
            }
        };
        {
            std::vector<std::future<void>> helpers;
            for (unsigned i = 1; i < threads; ++i)
                helpers.push_back(std::async(std::launch::async | std::launch::deferred, work));
            work();
        }
        if (failure) std::rethrow_exception(failure);
        return best;
    }

    std::optional<Match> meet(Cut cut) {
        const Table &needs = tables_.needs(cut.outer), *a = &tables_.makes(cut.a),
                    *b = &tables_.makes(cut.b);
        if (a->values.size() > b->values.size()) std::swap(a, b), std::swap(cut.a, cut.b);
        // Zero times anything cannot be undone, so it has to be met going forwards.
        if (needs.values.size() >= b->values.size() || tables_.can_swallow(needs, *a)) {
            if (const auto hit = look_up(*a, *b, needs, FORWARD))
                return Match{cut, hit->x, hit->y, hit->z, hit->move};
        } else if (const auto hit = look_up(needs, *a, *b, BACKWARD)) {
            return Match{cut, hit->y, hit->z, hit->x, hit->move};
        }
        return {};
    }

    std::optional<Hit> look_up(const Table& xs, const Table& ys, const Table& zs,
                               const Move* moves) {
        for (const Value& x : xs.values) {
            watch_.worked(ys.values.size());
            for (const Value& y : ys.values) {
                const auto residues = outcome_residues(x, y);
#pragma GCC unroll 6
                for (int i = 0; i < 6; ++i) {
                    if (!zs.may_hold(residues[i])) [[likely]]
                        continue;
                    const Value* z = zs.find(residues[i]);
                    if (z && rules_.has(moves[i].op) && (moves == FORWARD || is_undoable(i, y.n)) &&
                        are_equal(outcome(i, x, y), *z))
                        return Hit{&x, &y, z, moves[i]};
                }
            }
        }
        return {};
    }
};
