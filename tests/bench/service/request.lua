-- A wrk script that sends one request again and again: a GET, or a POST of the named file.
--
--     wrk --script request.lua URL -- [FILE]

function init(arguments)
    if arguments[1] then
        wrk.method = "POST"
        wrk.body = assert(io.open(arguments[1])):read("*a")
    end
end

function done(summary, latency)
    require("summary").print(summary, latency, summary.requests / summary.duration * 1e6, 0)
end
