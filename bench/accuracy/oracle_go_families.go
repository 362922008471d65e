package accuracy

import (
	"go/types"
	"slices"
)

// goFamilies says how a module's types and methods are related.
type goFamilies struct {
	// coupled has, for each object, those that a rename must change with it.
	coupled map[types.Object][]types.Object
	// implementations has the types that implement an interface, and the methods that implement its methods.
	implementations map[types.Object][]types.Object
	// related holds both sides of each implementation.
	related map[types.Object]bool
}

func (m *goModule) families() goFamilies {
	f := goFamilies{map[types.Object][]types.Object{}, map[types.Object][]types.Object{}, map[types.Object]bool{}}
	var named []*types.Named
	for name, object := range m.info.Defs {
		if field, ok := object.(*types.Var); ok && field.Embedded() && m.declares(m.used(name)) {
			f.couple(field, m.used(name))
		}
		if typeName, ok := object.(*types.TypeName); ok && !typeName.IsAlias() {
			if t, ok := typeName.Type().(*types.Named); ok {
				named = append(named, instantiateWithOwnParameters(t))
			}
		}
	}
	for _, abstract := range named {
		contract, ok := abstract.Underlying().(*types.Interface)
		if !ok || contract.NumMethods() == 0 {
			continue
		}
		for _, t := range named {
			methods := goImplementation(t, contract)
			if t == abstract || methods == nil {
				continue
			}
			f.implement(abstract.Obj(), t.Obj())
			for wanted, method := range methods {
				if wanted != method && m.declares(wanted) && m.declares(method) {
					f.implement(wanted, method)
					f.couple(wanted, method)
				}
			}
		}
	}
	return f
}

// instantiateWithOwnParameters is needed as types.Implements is unspecified for a generic type.
func instantiateWithOwnParameters(t *types.Named) *types.Named {
	var arguments []types.Type
	for parameter := range t.TypeParams().TypeParams() {
		arguments = append(arguments, parameter)
	}
	if arguments == nil {
		return t
	}
	// Without validation there is no error.
	instance, _ := types.Instantiate(nil, t, arguments, false)
	return instance.(*types.Named)
}

// goImplementation maps each method of an interface to that of a type, or is nil if neither the
// type nor a pointer to it implements the interface.
func goImplementation(t types.Type, contract *types.Interface) map[types.Object]types.Object {
	if !types.Implements(t, contract) && !types.Implements(types.NewPointer(t), contract) {
		return nil
	}
	methods := map[types.Object]types.Object{}
	for wanted := range contract.Methods() {
		method, _, _ := types.LookupFieldOrMethod(t, true, wanted.Pkg(), wanted.Name())
		// types.Implements accepts a type that is built on a missing dependency.
		if method == nil {
			return nil
		}
		methods[wanted.Origin()] = goOrigin(method)
	}
	return methods
}

func (f goFamilies) couple(a, b types.Object) {
	f.coupled[a], f.coupled[b] = append(f.coupled[a], b), append(f.coupled[b], a)
}

func (f goFamilies) implement(abstract, concrete types.Object) {
	f.implementations[abstract] = append(f.implementations[abstract], concrete)
	f.related[abstract], f.related[concrete] = true, true
}

// renamedWith returns an object and all that are coupled to it, at any distance.
func (f goFamilies) renamedWith(object types.Object) []types.Object {
	family := []types.Object{object}
	for i := 0; i < len(family); i++ {
		for _, other := range f.coupled[family[i]] {
			if !slices.Contains(family, other) {
				family = append(family, other)
			}
		}
	}
	return family
}
