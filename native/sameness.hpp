// When two solutions are the same. It mirrors analysis/sameness.py, with numbers for its texts.
#pragma once

#include <array>
#include <bit>
#include <string>

#include "index.hpp"
#include "order.hpp"

constexpr int MOST_CARDS_LISTED = 10;

// A flattened sum or product: the names of its operands, each as ~name if it is subtracted or
// divided by. A card is an ATOM with one operand, which says what card it is.
struct Flat {
    Level level;
    int sign = 1, size = 0;
    std::array<int, MOST_CARDS_LISTED> operands{};

    const int* begin() const { return operands.data(); }
    const int* end() const { return begin() + size; }
    bool operator==(const Flat&) const = default;

    // The operands stay sorted, so that their order never matters.
    void add(int operand, bool inverted) {
        if (inverted) operand = ~operand;
        int place = size++;
        for (; place && operands[place - 1] > operand; --place)
            operands[place] = operands[place - 1];
        operands[place] = operand;
    }
    void add_all(const Flat& other, bool inverted) {
        for (int operand : other) add(operand, inverted);
    }
    u64 hash() const {
        u64 hash = u64(3 * sign + level);
        for (int operand : *this) hash = std::rotl(scrambled(hash), 29) + u64(operand);
        return hash;
    }
};

inline int name_in(int operand) { return operand < 0 ? ~operand : operand; }

inline Flat card_flat(int card) { return {ATOM, 1, 1, {card}}; }

struct Named {
    int name;
    Ratio value;
};

// Of two trees with the same cards, value and name, either can stand for the other in any
// solution, so only the simpler is kept. Two solutions are the same if their names have one key.
class Sameness {
public:
    virtual ~Sameness() = default;
    virtual int card(int card, Ratio value) = 0;
    virtual int step(Op op, Named left, Named right, Ratio value) = 0;
    virtual int key(int name) { return name; }
    virtual bool minds_order() const { return false; }
};

class SameForm : public Sameness {
public:
    explicit SameForm(Watch& watch) : names_(watch, 0) {}
    int card(int card, Ratio) override { return names_.add({card, NONE, NONE}).first; }
    int step(Op op, Named left, Named right, Ratio) override {
        return names_.add({~op, left.name, right.name}).first;
    }
    bool minds_order() const override { return true; }

private:
    struct Form {
        int code, left, right;
        bool operator==(const Form&) const = default;
        u64 hash() const { return scrambled(scrambled(u64(code)) + u64(left)) + u64(right); }
    };
    Index<Form> names_;
};

// The same but for the order within each sum and product.
class SameTerms : public Sameness {
public:
    explicit SameTerms(Watch& watch) : names_(watch, 0) {}
    int card(int card, Ratio) override { return names_.add(card_flat(card)).first; }
    int step(Op op, Named left, Named right, Ratio) override {
        Flat flat{level_of(op)};
        for (auto [name, inverted] : {std::pair{left.name, false}, {right.name, !commutes(op)}})
            if (names_[name].level == flat.level) flat.add_all(names_[name], inverted);
            else flat.add(name, inverted);
        return names_.add(flat).first;
    }

private:
    Index<Flat> names_;
};

// Each sum or product is stored turned one way. The name of its negation is then ~name.
class SameAlgebra : public Sameness {
public:
    explicit SameAlgebra(Watch& watch) : names_(watch, 0) {}
    int card(int card, Ratio) override { return names_.add(card_flat(card)).first; }
    int step(Op op, Named left, Named right, Ratio) override {
        return level_of(op) == SUM ? sum(left.name, right.name, op == SUB)
                                   : product(left.name, right.name, op == DIV);
    }

private:
    // A Flat has sign 0 if it turns into its own negation when equal cards swap, as 5-5 does.
    Index<Flat> names_;

    int negated(int name) const { return names_[name_in(name)].sign ? ~name : name; }

    int sum(int left, int right, bool subtracts) {
        Flat plus{SUM}, minus{SUM};
        const auto add = [&](int term) {
            plus.add(term, false);
            minus.add(negated(term), false);
        };
        for (int name : {left, subtracts ? negated(right) : right}) {
            const Flat& side = names_[name_in(name)];
            if (side.level != SUM) add(name);
            else for (int term : side) add(name < 0 ? negated(term) : term);
        }
        if (minus.operands < plus.operands) return ~names_.add(minus).first;
        plus.sign = plus != minus;
        return names_.add(plus).first;
    }

    int product(int left, int right, bool divides) {
        Flat flat{PRODUCT};
        for (auto [name, inverted] : {std::pair{left, false}, {right, divides}}) {
            const Flat& side = names_[name_in(name)];
            flat.sign *= side.sign;
            if (side.level == PRODUCT) flat.add_all(side, inverted);
            else flat.add(name_in(name), inverted);
        }
        const int name = names_.add(flat).first;
        return (left < 0) != (right < 0) ? negated(name) : name;
    }
};

// A tree's name is its flattened top, turned so that it is not negative, with the core of each
// operand. Its key is its own core, which is a name too.
class SameIdea : public Sameness {
public:
    SameIdea(std::vector<std::string> card_texts, Watch& watch)
        : card_texts_(std::move(card_texts)), names_(watch, sizeof(Facts)) {}

    int card(int card, Ratio value) override { return named(card_flat(card), value); }

    int step(Op op, Named left, Named right, Ratio value) override {
        Flat flat{level_of(op)};
        for (auto [side, inverted] : {std::pair{left, false}, {right, !commutes(op)}}) {
            if (flat.level == SUM && (side.value.n < 0) != (value.n < 0)) inverted = !inverted;
            const bool is_flattened = names_[side.name].level == flat.level;
            const int name = is_flattened ? side.name : key(side.name);
            // Dropping may leave a sum directly inside a sum, or a product inside a product.
            if (is_flattened || (names_[name].level == flat.level && side.value.n))
                flat.add_all(names_[name], inverted);
            else flat.add(name, inverted);
        }
        return named(flat, value);
    }

    int key(int name) override {
        if (facts_[name].core != NONE) return facts_[name].core;
        const int core = core_of(name);
        return facts_[name].core = core;
    }

private:
    struct Facts {
        Ratio size;
        int core;
    };
    const std::vector<std::string> card_texts_;
    Index<Flat> names_;
    std::vector<Facts> facts_;

    int named(const Flat& flat, Ratio value) {
        const auto [name, is_new] = names_.add(flat);
        if (is_new) facts_.push_back({{std::abs(value.n), value.d}, NONE});
        return name;
    }

    // Keeps as few operands as give the same value; between equally few, the first by text.
    int core_of(int name) {
        const Flat flat = names_[name];
        if (flat.level == ATOM) return name;
        std::array<Ratio, 1 << MOST_CARDS_LISTED> totals;
        total_each_group(flat, totals);
        int best = NONE, fewest = flat.size;
        for (unsigned group = (1u << flat.size) - 1; group--;) {
            const auto [n, d] = totals[group];
            const bool is_idle = flat.level == SUM ? !n : n && n == d;
            if (!is_idle || flat.size - std::popcount(group) > fewest) continue;
            Flat kept{flat.level};
            for (int i = 0; i < flat.size; ++i)
                if (!(group >> i & 1)) kept.add(flat.operands[i], false);
            const bool only_divides = flat.level == PRODUCT && kept.operands[kept.size - 1] < 0;
            if (only_divides) continue;
            const int core = joined(kept, facts_[name].size);
            if (best == NONE || kept.size < fewest || (core != best && text(core) < text(best)))
                best = core;
            fewest = kept.size;
        }
        return best;
    }

    // A group is a set of bits. The totals are not reduced.
    void total_each_group(const Flat& flat, auto& totals) const {
        totals[0] = {flat.level == SUM ? 0 : 1, 1};
        for (int i = 0; i < flat.size; ++i) {
            auto [n, d] = facts_[name_in(flat.operands[i])].size;
            if (flat.operands[i] < 0 && flat.level == SUM) n = -n;
            if (flat.operands[i] < 0 && flat.level == PRODUCT) std::swap(n, d);
            for (int group = 0; group < 1 << i; ++group) {
                const auto [p, q] = totals[group];
                totals[group | 1 << i] = {flat.level == SUM ? p * d + n * q : p * n, q * d};
            }
        }
    }

    int joined(const Flat& kept, Ratio size) {
        if (kept.size == 1) return name_in(kept.operands[0]);
        if (kept.level != SUM || size.n) return named(kept, size);
        // A sum that comes to zero is the same whichever way it is turned.
        Flat turned{SUM};
        turned.add_all(kept, true);
        return named(turned.operands < kept.operands ? turned : kept, size);
    }

    // The text that is a core's key in Python.
    std::string text(int core) const {
        const Flat& flat = names_[core];
        if (flat.level == ATOM) return '[' + card_texts_[flat.operands[0]] + ']';
        if (flat.level == PRODUCT) return text(flat, "*/");
        if (facts_[core].size.n) return text(flat, "+-");
        return std::min(text(flat, "+-"), text(flat, "-+"));
    }

    std::string text(const Flat& flat, const char* signs) const {
        std::vector<std::string> pieces;
        for (int operand : flat) pieces.push_back(signs[operand < 0] + text(name_in(operand)));
        std::sort(pieces.begin(), pieces.end());
        std::string whole = "(";
        for (const auto& piece : pieces) whole += piece;
        return whole + ')';
    }
};
