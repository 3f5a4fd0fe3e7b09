-- Prints a wrk run's figures as a last line of JSON. Latencies are in microseconds.

local summary = {}

function summary.print(totals, latency, rate, bad_replies)
    local failures = bad_replies
    for _, count in pairs(totals.errors) do
        failures = failures + count
    end
    print(string.format('{"requests": %d, "failures": %d, "rate": %f, "p50": %d, "p99": %d}',
                        totals.requests, failures, rate, latency:percentile(50),
                        latency:percentile(99)))
end

return summary
