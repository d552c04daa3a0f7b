"""House rules, and the longest waits under the basic ones."""

from statistics import median

from harness import duration, heading, row, run_make24

# Each command, with something that its output must hold.
WORKLOADS = {
    "reach 4 4 4 4 --rules fours --show": "Makes 98 of 101",
    "reach 2027 --rules year --show": "Makes 100 of 100",
    "solve 10 9 8 7 6 5 4 3 2 1 --in-order -t 2016": "= 2016",
    "reach 5 5 5 5 5 --rules fours --targets 0-171 --show": "Makes 172 of 172",
    "census --allow power": "Solvable: 1,416",
    "solve 1 2 3 4 5 6 7 -t 9999 --closest": "= 7560",
}


def main():
    heading("command", "CPU time of the whole process", "memory")
    for command, expected in WORKLOADS.items():
        outputs, times, peaks = zip(
            *(run_make24(*command.split(), cpu=True) for _ in range(3)), strict=True
        )
        assert all(expected in output for output in outputs), outputs[0]
        row(f"`{command}`", duration(median(times)), f"{max(peaks):.0f} MB")
