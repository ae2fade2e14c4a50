"""A made-up table of beans in which height tells the grade, and ways to make it tell something else."""

from made_up import bean_files

TASKS = """\
    mining:
      steps: {find: thresholds, columns: [variety.height], target: variety.grade,
        answer: rain, concludes: wanted}
      pattern: {find: associations, columns: [variety.weak, variety.grade]}
    facts:
      wanted: {type: choice, scale: grades, mined: true}
    """
STAIRS, MITES = "steps-answer", "pattern-weak-mite-to-grade-poor"


def table(shift=0, rows=45, mites=True):
    """Three grades, a step of height each. `shift` moves the steps; more `rows` move only the figures."""
    lines = ["name,height,grade,weak,withdrawn\n"]
    for n in range(rows):
        grade = n % 3
        weak = "mite" if mites and grade == 0 else ("moth", "rust")[n // 3 % 2]
        lines.append(
            f"made-up-{n},{grade * 3 + n // 3 % 3 + shift},{('poor', 'fair', 'good')[grade]},{weak},\n"
        )
    return {"beans.csv": "".join(lines)}


def unmined():
    return bean_files(TASKS, **table())
