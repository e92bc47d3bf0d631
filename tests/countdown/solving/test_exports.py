import csv
import json

from puzzlelab.countdown.explain.solution import explain_solution
from puzzlelab.countdown.parser import parse_expression
from puzzlelab.countdown.solving.filters import SolutionFilter
from support.exploring import explored


def test_the_export_of_each_family_names_the_family_of_its_solutions():
    results = explored("100 25 8 3 5 6 = 792").results
    named, exported = set(), []
    for family in range(len(results.ranking.family_leaders)):
        report = results.report(SolutionFilter(family=family))
        heading = json.loads("".join(report.json()))["in_family"]
        for row in csv.DictReader(report.csv()):
            solution = explain_solution(parse_expression(row["expression"]), 792)
            assert row["in_family"] == heading == str(solution.heading)
            exported.append(row["expression"])
        named.add(heading)
    assert len(named) > 3
    assert sorted(exported) == sorted(map(str, results.search.solutions))
