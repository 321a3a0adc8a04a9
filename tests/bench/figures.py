import statistics


def milliseconds(seconds):
    ranked = sorted(seconds)
    median, p99 = statistics.median(ranked), ranked[int(len(ranked) * 0.99)]
    return f"median {median * 1000:.2f} ms, p99 {p99 * 1000:.2f} ms, of {len(ranked)}"
