"""The outputs of a rule that calls `save_exhibits`."""


def exhibit_files(study, category, figures=(), tables=()):
    """`figures` and `tables` name the exhibits with and without a figure.

    A figure's caption for `snakemake --report` is in workflow/report/, under its name less any
    leading `{dataset}_`.
    """
    results = config["results"]
    return {
        "manifest": f"{results}/work/exhibits/{study}.json",
        "pictures": [
            report(
                f"{results}/figures/{name}.png",
                caption=f"../report/{name.removeprefix('{dataset}_')}.rst",
                category=category,
                labels={"figure": name},
            )
            for name in figures
        ],
        "drawings": [f"{results}/figures/{name}.pdf" for name in figures],
        "tables": [
            f"{results}/tables/{name}.{suffix}"
            for name in (*figures, *tables)
            for suffix in ("tsv", "md", "tex")
        ],
    }
