// Which of many hands make which targets of a range. The hands share their tables.
#pragma once

#include <string>

#include "four_cards.hpp"
#include "meeting.hpp"
#include "sweep.hpp"

constexpr char UNDECIDED = 2;

// A byte for each hand and target: 0, 1, or UNDECIDED where the kernel declines.
inline std::string census(std::span<const Ratio> cards, size_t size, i64 low, i64 high, Rules rules,
                          Watch& watch) {
    const size_t hands = cards.size() / size, width = size_t(high - low) + 1;
    std::string matrix(hands * width, 0);
    Hand hand;

    const auto each_hand = [&](auto& method, size_t column, size_t columns, auto&& fill) {
        for (size_t index = 0; index < hands; ++index) {
            char* const cells = &matrix[index * width + column];
            if (watch.half_full()) method.clear(), watch.freed_all();
            watch.worked(10);
            try {
                hand.deal(cards.subspan(index * size, size));
                fill(cells);
            } catch (const Declined&) {
                std::fill_n(cells, columns, UNDECIDED);
            }
        }
    };

    // Listing every value of a hand costs about as much as this many searches for one.
    const size_t break_even = size <= 4 ? 8 : size <= 6 ? 100 : 500;
    if (width > 8 && WholeSweep::suits(rules, cards)) {
        WholeSweep sweep(hand, rules, low, high, watch);
        each_hand(sweep, 0, width, [&](char* row) { sweep.mark(row); });
    } else if (width > 8 && FourCards::suits(rules, size)) {
        FourCards four{rules, low, high};
        each_hand(four, 0, width, [&](char* row) { four.mark(hand, row); });
    } else if (width > break_even) {
        Tables tables(hand, rules, watch);
        each_hand(tables, 0, width, [&](char* row) {
            // A whole number is its own residue, so that tells which target a value could be.
            const auto place = [=](u64 of) { return folded(of + PRIME - residue(low)); };
            const auto in_range = [=](u64 of) { return place(of) < width; };
            const auto mark = [&](const Value& value, auto...) {
                const u64 at = place(value.residue);
                if (at < width && value.n == i128{low + i64(at)} * value.d) row[at] = 1;
            };
            tables.open(std::max(hand.size() - 1, 1), 0);
            for (int part = hand.shape->first_usable(rules); part <= hand.shape->whole(); ++part)
                if (hand.shape->size(part) == 1) mark(value_of(hand.last_card(part)));
                else tables.each_made(part, mark, in_range);
        });
    } else {
        // Where hands share them, large tables of needs are worth their cost.
        Meeting meeting(hand, rules, std::max(int(size - (hands > 50)) / 2, 1), watch);
        for (size_t column = 0; column < width; ++column) {
            meeting.aim({low + i64(column), 1});
            each_hand(meeting, column, 1, [&](char* cell) { *cell = meeting.is_solvable(); });
        }
    }
    return matrix;
}
