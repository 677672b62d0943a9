from cardlab.runs.seeds import GAMMA, mixed, seed_key, stream_start


def test_the_generator_is_splitmix64():
    # The reference generator's first outputs from a state of zero.
    assert [mixed(n * GAMMA) for n in (1, 2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_kernels_draw_from_the_same_streams():
    from cardlab.runs.streams import start_stream, stream_key

    assert start_stream(stream_key(5, "test"), 10**18) == stream_start(5, "test", 10**18)
    assert seed_key(5, "test") != seed_key(5, "other")
