from figure_rules import figure_faults

from graphdx.report.style import (
    BLUE,
    GREEN,
    all_cases_line,
    chance_line,
    draw_band,
    new_figure,
    panel_title,
    shared_legend,
)


def test_a_figure_drawn_with_the_shared_means_has_no_fault():
    figure, ((left, right),) = new_figure(4, 2, 1, 2)
    for place, axes in enumerate((left, right)):
        panel_title(axes, 26 * place, "Title")
        axes.plot([0, 1], color=BLUE, label="Ours")
    left.set_xlabel("Test AUC")
    chance_line(left)
    right.set_ylabel("F1 (%)")
    all_cases_line(right, 71.4, across=False)
    draw_band(right, 60, 80, "The SVM's interval", GREEN, across=False)
    shared_legend(figure)
    assert figure_faults(figure) == []
    assert list(left.lines[1].get_xdata()) == [0.5, 0.5]
    assert list(right.lines[1].get_ydata()) == [71.4, 71.4]


def test_each_kind_of_fault_is_found():
    figure, ((left, right),) = new_figure(4, 2, 1, 2)
    for axes in (left, right):
        panel_title(axes, 0, "Title")
    left.plot([0, 1], color=BLUE, label="Ours")
    left.set_xlabel("Test AUC")
    right.axhspan(0, 1, color=GREEN, alpha=0.1)
    shared_legend(figure)
    assert figure_faults(figure) == [
        "2 panels have the letters aa",
        "panel 0 has no baseline for Test AUC",
        "panel 1 has an unnamed band",
        f"no legend for {GREEN.lower()}",
    ]
