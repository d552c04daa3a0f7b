// The simplest solution of a small hand.
// Arithmetic is on reduced fractions. One bound on heights, checked first, rules out overflow.
#pragma once

#include <array>
#include <bitset>
#include <optional>

#include "order.hpp"
#include "parts.hpp"

template <int MOST_CARDS>
class Simplest {
public:
    Simplest(const Hand& hand, Rules rules) : hand_(hand), shape_(*hand.shape), rules_(rules) {
        tabled_ = hand.size() <= 4 ? 2 : 3;
        slots_.assign(hand.size() <= 4 ? 256 : 8192, NONE);
        entries_.reserve(slots_.size() / 2);
        trees_.reserve(slots_.size() / 2);
        whole_only_ = !rules.fractions;
        for (Ratio card : hand.cards) whole_only_ &= card.d == 1;
        for (int part = 0; part <= shape_.whole(); ++part) heights_[part] = hand.height(part);
    }

    std::optional<Program> solve(Ratio target) {
        joint_height(heights_[shape_.whole()], target.height());
        for (int part = 1; part <= shape_.whole(); ++part)
            if (shape_.size(part) <= tabled_) table(part);
        for (int size = 1; size <= hand_.size(); ++size) {
            int best = NONE;
            for (int part = shape_.first_usable(rules_); part <= shape_.whole(); ++part) {
                const int entry = shape_.size(part) == size ? made(part, target) : NONE;
                if (entry == NONE) continue;
                const int tree = placed(entry, SUM).tree;
                if (best == NONE || is_simpler(trees_, trees_[tree], trees_[best])) best = tree;
            }
            if (best != NONE) return program(best);
        }
        return {};
    }

private:
    static constexpr int PARTS = 1 << MOST_CARDS;
    static constexpr int FILTER = 1024;
    static constexpr i64 SHORT = i64{1} << 26;

    struct Tree : Top {
        Ratio value;
    };
    // Brackets depend on the top operator, so the best sum and the best product are both kept.
    struct Entry {
        Ratio value;
        int part;
        bool listed = false;
        std::array<int, 3> best = {NONE, NONE, NONE};
        bool exists() const { return (best[SUM] & best[PRODUCT] & best[ATOM]) != NONE; }
    };
    struct Placed {
        u64 cost;
        int tree;
    };

    const Hand& hand_;
    const Shape& shape_;
    const Rules rules_;
    int tabled_;
    bool whole_only_;
    std::array<i64, PARTS> heights_;
    std::array<std::vector<int>, PARTS> tables_;
    std::array<std::bitset<FILTER>, PARTS> filters_;  // nearly every look-up misses, and ends here
    std::array<std::bitset<FILTER>, PARTS> places_;
    std::vector<Tree> trees_;
    std::vector<Entry> entries_;
    std::vector<int> slots_;

    // The entry for a value of a part, or NONE if the part cannot make it.
    [[gnu::always_inline]] int made(int part, Ratio value) {
        if (shape_.size(part) <= tabled_)
            return filters_[part][filter_bit(value)] ? slot(part, value) : NONE;
        const bool may_be = rules_.allows(value) && value.height() <= heights_[part];
        return may_be ? searched(part, value) : NONE;
    }

    [[gnu::noinline]] int searched(int part, Ratio value) {
        int entry = slot(part, value);
        if (entry == NONE) search_backwards(entry = entered(part, value));
        return entries_[entry].exists() ? entry : NONE;
    }

    void search_backwards(int entry) {
        const Ratio wanted = entries_[entry].value;
        for (auto [small, large] : shape_.splits(entries_[entry].part))
            for (int a : tables_[small]) {
                const Ratio known = entries_[a].value;
                if (surely_misses(large, wanted, known)) continue;
                const auto needed = outcomes(wanted, known);
#pragma GCC unroll 6
                for (int i = 0; i < 6; ++i)
                    if (needed[i].d && is_undoable(i, known.n) && rules_.has(BACKWARD[i].op))
                        if (int b = made(large, needed[i]); b != NONE)
                            offer(entry, BACKWARD[i], a, b);
                if (wanted.n || known.n) continue;
                for (int b : table(large)) {  // zero swallows anything
                    if (rules_.has(MUL)) offer(entry, {MUL, false}, a, b);
                    if (rules_.has(DIV) && entries_[b].value.n) offer(entry, {DIV, false}, a, b);
                }
            }
    }

    // To reduce a fraction is slow, and its leading digits can be had without that.
    bool surely_misses(int part, Ratio x, Ratio y) const {
        if (whole_only_ || shape_.size(part) > 2 || !x.n || !y.n) return false;
        if (x.height() >= SHORT || y.height() >= SHORT) return false;
        const i64 ps = x.n * y.d, rq = y.n * x.d, qs = x.d * y.d;
        const auto& known = places_[part];
        return !(known[places(ps + rq, qs)] | known[places(ps - rq, qs)] |
                 known[places(x.n * y.n, qs)] | known[places(ps, rq)] | known[places(rq, ps)]);
    }

    static size_t places(i64 n, i64 d) { return size_t(std::abs(n * 127 / d)) % FILTER; }

    const std::vector<int>& table(int part) {
        auto& listed = tables_[part];
        if (!listed.empty()) return listed;
        if (shape_.size(part) == 1) {
            const Ratio card = hand_.last_card(part);
            listed.push_back(entered(part, card));
            entries_.back().best[ATOM] = int(trees_.size());
            trees_.push_back({{0, shape_.parts[part].last_card, NONE, NONE}, card});
        }
        for (auto [small, large] : shape_.splits(part))
            for (int a : table(small))
                for (int b : table(large)) {
                    const auto values = outcomes(entries_[a].value, entries_[b].value);
                    for (int i = 0; i < 6; ++i) {
                        if (!values[i].d || !rules_.has(FORWARD[i].op) || !rules_.allows(values[i]))
                            continue;
                        const int entry = entered(part, values[i]);
                        offer(entry, FORWARD[i], a, b);
                        if (!entries_[entry].listed) listed.push_back(entry);
                        entries_[entry].listed = true;
                    }
                }
        return listed;
    }

    // Those that are undefined, or of no use where every value is whole, have d = 0.
    [[gnu::always_inline]] std::array<Ratio, 6> outcomes(Ratio x, Ratio y) const {
        if (!whole_only_) return fraction_outcomes(x, y);
        const i64 a = x.n, b = y.n;
        return {{{a + b, 1},
                 {a - b, 1},
                 {b - a, 1},
                 {a * b, 1},
                 whole_quotient(a, b),
                 whole_quotient(b, a)}};
    }

    static std::array<Ratio, 6> fraction_outcomes(Ratio x, Ratio y) {
        const i64 ps = x.n * y.d, rq = y.n * x.d, qs = x.d * y.d;
        // A reduced fraction plus a whole number is still reduced.
        const bool mixed = x.d == 1 || y.d == 1;
        const Ratio sum = mixed ? Ratio{ps + rq, qs} : reduced(ps + rq, qs);
        const Ratio difference = mixed ? Ratio{ps - rq, qs} : reduced(ps - rq, qs);
        const auto [n, d] = ps || rq ? reduced(ps, rq) : Ratio{0, 0};
        return {sum,
                difference,
                Ratio{-difference.n, difference.d},
                reduced(x.n * y.n, qs),
                d < 0 ? Ratio{-n, -d} : Ratio{n, d},
                n < 0 ? Ratio{-d, -n} : Ratio{d, n}};
    }

    static Ratio whole_quotient(i64 n, i64 d) {
        const bool divides = d && (!n || std::abs(n) >= std::abs(d)) && n % d == 0;
        return divides ? Ratio{n / d, 1} : Ratio{0, 0};
    }

    [[gnu::noinline]] void offer(int entry, Move move, int a, int b) {
        if (move.swapped) std::swap(a, b);
        offer_in_order(entry, move.op, a, b);
        if (commutes(move.op)) offer_in_order(entry, move.op, b, a);
    }

    void offer_in_order(int entry, Op op, int a, int b) {
        const int level = level_of(op);
        const Ratio value = entries_[entry].value;
        const Placed left = placed(a, level), right = placed(b, level + 1);
        const u64 own = step_cost(op, value, shape_.size(entries_[b].part));
        const Tree tree{{own + left.cost + right.cost, ~op, left.tree, right.tree}, value};
        int& best = entries_[entry].best[level];
        if (best == NONE) {
            best = int(trees_.size());
            trees_.push_back(tree);
        } else if (is_simpler(trees_, tree, trees_[best])) {
            trees_[best] = tree;
        }
    }

    // The entry's best tree in a place where a level below `least` needs brackets.
    Placed placed(int entry, int least) const {
        Placed best{~u64{0}, NONE};
        for (int level : {SUM, PRODUCT, ATOM}) {
            const int tree = entries_[entry].best[level];
            if (tree == NONE) continue;
            // Of two equal costs the sum wins, as its operator comes first.
            const u64 cost = trees_[tree].cost + BRACKETS * (level < least);
            if (cost < best.cost) best = {cost, tree};
        }
        return best;
    }

    Program program(int index) const {
        const Tree& tree = trees_[index];
        if (tree.code >= 0) return {tree.code};
        return joined({Op(~tree.code), false}, program(tree.left), program(tree.right));
    }

    static size_t filter_bit(Ratio value) { return (u64(value.n) + 37 * u64(value.d)) % FILTER; }

    int& slot(int part, Ratio value) {
        const u64 key = u64(value.n) * PARTS + u64(part) + u64(value.d) * 0x100000001B3;
        for (u64 i = scrambled(key) >> 40;; ++i) {
            int& entry = slots_[i & (slots_.size() - 1)];
            if (entry == NONE || (entries_[entry].value == value && entries_[entry].part == part))
                return entry;
        }
    }

    int entered(int part, Ratio value) {
        if (3 * entries_.size() > slots_.size()) {
            slots_.assign(4 * slots_.size(), NONE);
            for (int i = 0; i < int(entries_.size()); ++i)
                slot(entries_[i].part, entries_[i].value) = i;
        }
        int& entry = slot(part, value);
        if (entry == NONE) {
            entry = int(entries_.size());
            entries_.push_back({value, part});
            filters_[part][filter_bit(value)] = true;
            if (shape_.size(part) <= 2 && value.height() < SHORT * SHORT)
                places_[part][places(value.n, value.d)] = true;
        }
        return entry;
    }
};
