module platformer

go 1.19
