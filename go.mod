module stele-context

go 1.26
