// The module make24.engine.search._kernel. Its signatures are in _kernel.pyi.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "census.hpp"
#include "nearest.hpp"
#include "simplest.hpp"

namespace nb = nanobind;

namespace {

i64 read_integer(nb::handle number) {
    i64 value;
    if (!nb::try_cast(number, value, false) || value >= PRIME || value <= -PRIME) throw Declined{};
    return value;
}

Ratio read_ratio(nb::handle number) {
    if (nb::isinstance<nb::int_>(number)) return {read_integer(number), 1};
    return {read_integer(number.attr("numerator")), read_integer(number.attr("denominator"))};
}

std::vector<Ratio> read_ratios(nb::handle numbers) {
    std::vector<Ratio> ratios;
    ratios.reserve(nb::len(numbers));
    for (nb::handle number : numbers) ratios.push_back(read_ratio(number));
    return ratios;
}

Rules read_rules(unsigned bits) {
    return {bits & 15, bool(bits & 16), bool(bits & 32), bool(bits & 64), bool(bits & 128)};
}

void poll_signals() {
    const nb::gil_scoped_acquire held;
    if (PyErr_CheckSignals()) throw nb::python_error();
}

// The program with each card named by a place where it stands among the caller's numbers.
std::optional<Program> renumbered(std::optional<Program> program, const Hand& hand,
                                  const std::vector<Ratio>& numbers) {
    if (program)
        for (int& code : *program)
            if (code >= 0)
                code = int(std::ranges::find(numbers, hand.cards[code]) - numbers.begin());
    return program;
}

std::optional<Program> simplest(nb::tuple cards, nb::handle wanted, unsigned rules) {
    const auto numbers = read_ratios(cards);
    const Ratio target = read_ratio(wanted);
    if (numbers.empty() || numbers.size() > 6) throw Declined{};
    // Below six cards the search is over sooner than the GIL could change hands.
    std::optional<nb::gil_scoped_release> released;
    if (numbers.size() == 6) released.emplace();
    static thread_local Hand hand;
    hand.deal(numbers);
    if (numbers.size() <= 4)
        return renumbered(Simplest<4>(hand, read_rules(rules)).solve(target), hand, numbers);
    return renumbered(Simplest<6>(hand, read_rules(rules)).solve(target), hand, numbers);
}

nb::list useful_values(nb::tuple cards, nb::handle wanted, unsigned rules, i64 most_ways) {
    const auto numbers = read_ratios(cards);
    if (numbers.empty() || numbers.size() > 7) throw Declined{};
    Hand hand;
    hand.deal(numbers);
    nb::list values;
    const auto append = [&](int part, Ratio value, const auto& ways) {
        if ((most_ways -= i64(ways.size())) < 0) throw Declined{};
        std::vector<std::pair<i64, i64>> held;
        for (; part; part = hand.shape->parts[part].without_last)
            held.insert(held.begin(), {hand.last_card(part).n, hand.last_card(part).d});
        values.append(nb::make_tuple(held, std::pair{value.n, value.d}, ways));
    };
    Simplest<7>(hand, read_rules(rules)).each_useful(read_ratio(wanted), append);
    return values;
}

std::optional<Program> first_found(nb::tuple cards, nb::handle wanted, unsigned rules,
                                   double seconds, i64 memory, unsigned threads) {
    const auto numbers = read_ratios(cards);
    const Ratio target = read_ratio(wanted);
    const nb::gil_scoped_release released;
    Watch watch(seconds, memory, poll_signals);
    Hand hand;
    hand.deal(numbers);
    Meeting meeting(hand, read_rules(rules), std::max(hand.size() / 2, 1), watch);
    meeting.aim(target);
    return renumbered(meeting.solve(threads), hand, numbers);
}

std::optional<std::pair<i64, i64>> nearest(nb::tuple cards, nb::handle wanted, unsigned rules,
                                           double seconds, i64 memory) {
    const auto numbers = read_ratios(cards);
    const Ratio target = read_ratio(wanted);
    const nb::gil_scoped_release released;
    Watch watch(seconds, memory, poll_signals);
    Hand hand;
    hand.deal(numbers);
    const auto found = nearest_value(hand, target, read_rules(rules), watch);
    if (!found) return {};
    return std::pair{found->n, found->d};
}

nb::bytes reachable(nb::list hands, nb::handle low, nb::handle high, unsigned rules, double seconds,
                    i64 memory) {
    const size_t size = nb::cast<nb::tuple>(hands[0]).size();
    std::vector<Ratio> cards;
    cards.reserve(hands.size() * size);
    for (nb::handle hand : hands)
        for (nb::handle card : nb::cast<nb::tuple>(hand)) cards.push_back(read_ratio(card));
    const i64 first = read_integer(low), last = read_integer(high);
    std::string matrix;
    {
        const nb::gil_scoped_release released;
        Watch watch(seconds, memory, poll_signals);
        matrix = census(cards, size, first, last, read_rules(rules), watch);
    }
    return nb::bytes(matrix.data(), matrix.size());
}

}  // namespace

NB_MODULE(_kernel, module) {
    static PyObject* const declined = PyErr_NewException("make24.DeclinedError", nullptr, nullptr);
    module.attr("DeclinedError") = nb::handle(declined);
    nb::register_exception_translator([](const std::exception_ptr& error, void*) {
        try {
            std::rethrow_exception(error);
        } catch (const Declined&) {
            PyErr_SetNone(declined);
        } catch (const OutOfTime&) {
            PyErr_SetNone(PyExc_TimeoutError);
        }
    });
    module.def("simplest", simplest);
    module.def("useful_values", useful_values);
    module.def("first_found", first_found);
    module.def("nearest", nearest);
    module.def("reachable", reachable);
}
