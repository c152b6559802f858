def test_the_earliest_like_usage_is_where_the_sense_began(rough):
    usage = rough.usage_shift("mouse", 1900, 1970).sort_values("sus").iloc[-1]
    assert rough.earliest_like(usage["position"])["period"][0] == "1940-1949"
