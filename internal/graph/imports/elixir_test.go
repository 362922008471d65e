package imports_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestElixir(t *testing.T) {
	importstest.CheckWritten(t, []importstest.Sample{{
		Name: "aliases and nested modules",
		Files: map[string]string{
			"box.ex":  "defmodule Shop.Data.Box do\n  defmodule Lid do\n  end\n  import Lid\nend\n",
			"task.ex": "defmodule Mix.Tasks.Shop do\n  use Mix.Task\nend\n",
			"shop.ex": "defmodule Shop do\n  alias __MODULE__.Data\n  alias Data.{Box, Gone}\n  import Box.Lid\n  import :math\nend\ndefmodule Other do\n  import Box\n  import Shop.Data\n  use Elixir.Shop.Data.Box\nend\n",
		},
		Want: `
			box.ex Lid box.ex
			task.ex Mix.Task external
			shop.ex __MODULE__.Data resolved
			shop.ex Data.Box box.ex
			shop.ex Data.Gone unresolved
			shop.ex Box.Lid box.ex
			shop.ex :math external
			shop.ex Box external
			shop.ex Shop.Data unresolved
			shop.ex Elixir.Shop.Data.Box box.ex`,
	}})
}
