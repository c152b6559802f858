from semshift.methods.change.evidence import Statistics, Totals


def test_the_columns_are_in_the_order_that_released_studies_store():
    assert Totals._fields == ("weight", "squared_weight", "squared_length", "units")
    assert Statistics._fields == (
        "score_null_mean",
        "score_null_variance",
        "score_null_third",
        "cut_null_mean",
        "cut_null_variance",
        "cut_null_third",
        "variance",
        "variance_along",
        "without_top",
    )
