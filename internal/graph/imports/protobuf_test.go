package imports_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestProtobuf(t *testing.T) {
	importstest.Check(t, []importstest.Sample{{
		Name:    "roots",
		Sources: "api/shop/cart.proto api/shop/money.proto third/geo/point.proto x/t/two.proto y/t/two.proto",
		Want: `
			api/shop/cart.proto shop/money.proto api/shop/money.proto
			api/shop/cart.proto money.proto api/shop/money.proto
			api/shop/cart.proto geo/point.proto third/geo/point.proto
			api/shop/cart.proto point.proto unresolved
			api/shop/cart.proto t/two.proto unresolved
			api/shop/cart.proto shop/gone.proto unresolved
			api/shop/cart.proto google/protobuf/any.proto external
			api/shop/cart.proto validate/validate.proto external`,
	}})
}
