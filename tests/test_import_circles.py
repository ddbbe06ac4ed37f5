import grimp
import networkx as nx


def test_no_files_import_each_other_in_a_circle():
    """An import inside a function counts. One under TYPE_CHECKING does not."""
    found = grimp.build_graph("petlab", exclude_type_checking_imports=True, cache_dir=None)
    imports = nx.DiGraph(
        (module, imported)
        for module in found.modules
        for imported in found.find_modules_directly_imported_by(module)
    )
    assert imports.has_edge("petlab.bots.seating", "petlab.bots.loop")
    knots = [knot for knot in nx.strongly_connected_components(imports) if len(knot) > 1]
    assert [nx.find_cycle(imports.subgraph(knot)) for knot in knots] == []
