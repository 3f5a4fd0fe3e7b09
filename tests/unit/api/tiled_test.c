/* Where a map's tiles and objects land, what they carry, and what is said of a bad one. */
#include "tests/unit/api/api_support.h"

#include <stdlib.h>

#define PUT "PUT /v1/worlds/w/map?solid=a"
#define MAP(content) "<map tilewidth='16' tileheight='16'>" content "</map>"
#define OBJECTS(content) "<objectgroup name='a'>" content "</objectgroup>"
#define CELL(gid) "<layer name='a' width='1' height='1'><data encoding='csv'>" gid "</data></layer>"
#define SET(attributes, content)                                                                   \
    "<tileset firstgid='1' name='set' tilewidth='16' tileheight='32' " attributes ">" content      \
    "</tileset>"
#define TILE(shape) "<tile id='0'><objectgroup>" shape "</objectgroup></tile>"
#define WEDGE TILE("<object><polygon points='0,0 8,0 0,4'/></object>")
#define BOX "<object width='2' height='2'/>"

typedef struct example {
    const char *map;
    const char *wanted;
} example;

static answer load(api_service *service, const char *line, const char *map) {
    ask(service, "DELETE /v1/worlds/w", NULL);
    return ask(service, line, map);
}

/* `examples` ends with an empty one, here and below. */
static void expect_worlds(api_service *service, const example *examples) {
    for (; examples->map; examples++) {
        expect_answer(load(service, PUT, examples->map), 201, "");
        expect_answer(ask(service, "GET /v1/worlds/w", NULL), 200, examples->wanted);
    }
}

static void expect_replies(api_service *service, unsigned status, const example *examples) {
    for (; examples->map; examples++) {
        expect_answer(load(service, PUT, examples->map), status, examples->wanted);
    }
}

static void a_tall_tile_stands_on_its_cell_however_it_is_flipped(void **state) {
    static const example examples[] = {
        {MAP(SET("", WEDGE) CELL("1")), "[[0,-16],[8,-16],[0,-12]]"},
        {MAP(SET("", WEDGE) CELL("2147483649")), "[[16,-16],[8,-16],[16,-12]]"},
        {MAP(SET("", WEDGE) CELL("1073741825")), "[[0,16],[8,16],[0,12]]"},
        {MAP(SET("", WEDGE) CELL("536870913")), "[[0,0],[0,8],[4,0]]"},
        {MAP(SET("", WEDGE) CELL("2684354561")), "[[32,0],[32,8],[28,0]]"},
        {MAP(SET("", WEDGE) CELL("268435457")), "[[0,-16],[8,-16],[0,-12]]"},
        {MAP(SET("", "<tileoffset x='1' y='2'/>" WEDGE) CELL("1")), "[[1,-14],[9,-14],[1,-10]]"},
        {MAP(SET("tilerendersize='grid'", WEDGE) CELL("1")), "[[0,0],[8,0],[0,2]]"},
        {MAP(SET("tilerendersize='grid' fillmode='preserve-aspect-fit'", WEDGE) CELL("1")),
         "[[4,0],[8,0],[4,2]]"},
        {0}};
    expect_worlds(*state, examples);
}

static void a_tile_fills_its_cell_if_it_has_no_shape_or_that_one(void **state) {
    static const example examples[] = {
        {MAP(SET("", "<tileoffset x='5'/>") CELL("1")),
         "'shape':{'type':'tiles','size':[16,16],'position':[0,0],'cells':[[1]]}"},
        {MAP(SET("", TILE("<object><point/></object>")) CELL("1")), "'shape':{'type':'tiles'"},
        {MAP(SET("", TILE("<object y='16' width='16' height='16'/>")) CELL("1")),
         "'shape':{'type':'tiles'"},
        {MAP(SET("", TILE("<object y='16'><polygon points='0,0 0,16 16,16 16,0'/></object>"))
                 CELL("1")),
         "'shape':{'type':'tiles'"},
        {MAP(SET("", "") CELL("2147483648")), "'bodies':[]"},
        {0}};
    expect_worlds(*state, examples);
}

static void objects_keep_their_kind_of_shape_where_they_can(void **state) {
    static const example examples[] = {
        {MAP(OBJECTS("<object width='8' height='2' rotation='-270'/>")),
         "{'type':'rectangle','half_extents':[1,4],'position':[-1,4]}"},
        {MAP(OBJECTS("<object width='8' height='0'/>")), "'half_extents':[4,0]"},
        {MAP(OBJECTS("<object width='8' height='8'><ellipse/></object>")),
         "{'type':'circle','radius':4,'position':[4,4]}"},
        {MAP(OBJECTS("<object width='8' height='4'><ellipse/></object>")), "'points':[[8,2],"},
        {MAP(OBJECTS("<object width='4' height='10'><capsule/></object>")),
         "{'type':'capsule','radius':2,'points':[[2,8],[2,2]]}"},
        {MAP(SET("", TILE("<object width='8' height='4'><capsule/></object>"))
                 OBJECTS("<object gid='1' width='32' height='32'/>")),
         "{'type':'polygon','points':[[12,-32],"},
        {MAP(SET("objectalignment='right'", "") OBJECTS("<object gid='1'/>")),
         "{'type':'rectangle','half_extents':[8,16],'position':[-8,0]}"},
        {MAP(SET("", "<tile id='0' width='4' height='6'><image width='99' height='99'/></tile>")
                 OBJECTS("<object gid='1'/>")),
         "'half_extents':[2,3]"},
        {0}};
    expect_worlds(*state, examples);
}

static void what_has_no_shape_is_skipped(void **state) {
    static const example examples[] = {
        {MAP(OBJECTS("<object width='8' height='8'><text>Hello</text></object>")), "'what':'text'"},
        {MAP(OBJECTS(BOX "<object/><object><polyline points='1,1 1,1'/></object>")),
         "'count':2,'first':'the map, layer `a`, object 2'"},
        {MAP(OBJECTS("<object><polygon points='0,0 4,4 4,0 0,4'/></object>")), "cross themselves"},
        {MAP(OBJECTS("") "<objectgroup><object template='lost.tx'/></objectgroup>"),
         "what markers inherit"},
        {0}};
    expect_replies(*state, 201, examples);
}

static void properties_have_their_types_in_either_syntax(void **state) {
    static const char wanted[] = "'properties':{'b':true,'f':2.0,'o':7,'s':'12','c':{'i':-1},"
                                 "'l':[1,['x']]}";
    static const example examples[] = {
        {MAP(OBJECTS("<object><point/><properties><property name='b' type='bool' value='true'/>"
                     "<property name='f' type='float' value='2'/>"
                     "<property name='o' type='object' value='7'/><property name='s' value='12'/>"
                     "<property name='c' type='class'> <properties>"
                     "<property name='i' type='int' value='-1'/></properties> </property>"
                     "<property name='l' type='list'><item type='int' value='1'/>"
                     "<item type='list'><item>x</item></item></property></properties></object>")),
         wanted},
        {"{'tilewidth':1,'tileheight':1,'layers':[{'type':'objectgroup','name':'a','objects':[{"
         "'point':true,'properties':[{'name':'b','type':'bool','value':true},"
         "{'name':'f','type':'float','value':2},{'name':'o','type':'object','value':7},"
         "{'name':'s','type':'string','value':'12'},{'name':'c','type':'class','value':{'i':-1}},"
         "{'name':'l','type':'list','value':[{'type':'int','value':1},"
         "{'type':'list','value':[{'type':'string','value':'x'}]}]}]}]}]}",
         wanted},
        {0}};
    expect_replies(*state, 201, examples);
}

static void old_maps_are_numbered_and_read(void **state) {
    static const example examples[] = {
        {MAP(SET("", "") "<imagelayer/><group>" CELL("1") "</group>"), "'id':'tiles-3'"},
        {"<map tilewidth='1' tileheight='1' width='1' height='2'><tileset firstgid='1'/>"
         "<layer name='a' x='1'><data><tile/><tile gid='1'/></data></layer></map>",
         "'cells':[[0,0],[0,1]]"},
        {MAP(OBJECTS("<object id='5' width='1'/><object id='5' width='2'/>")), "'id':'object-6'"},
        {"{'tilewidth':1,'tileheight':1,'tilesets':[{'firstgid':1,'tiles':{'1':{'type':'Key'}},"
         "'tileproperties':{'1':{'a':'1'}}}],'layers':[{'type':'objectgroup','name':'a',"
         "'objects':[{'gid':2,'type':'','properties':{'b':2}}]}]}",
         "{'name':'','class':'Key','properties':{'a':'1','b':2}}"},
        {0}};
    expect_worlds(*state, examples);
}

static void the_innermost_chosen_layer_gives_the_role(void **state) {
    static const char map[] =
        MAP("<group name='all of it' offsetx='1'><objectgroup name='x,y' offsety='2'>" BOX
            "</objectgroup><objectgroup name='x'>" BOX "</objectgroup></group>");
    expect_answer(load(*state, "PUT /v1/worlds/w/map?triggers=all+of%20it&one_way=x,y", map), 201,
                  "'markers':[]");
    answer inner = ask(*state, "GET /v1/worlds/w/bodies/object-1", NULL);
    expect_answer(inner, 200, "'layer':'x,y'");
    expect_answer(inner, 200, "'one_way':[0,-1]");
    expect_answer(inner, 200, "'position':[1,2]");
    answer outer = ask(*state, "GET /v1/worlds/w/bodies/object-2", NULL);
    expect_answer(outer, 200, "'layer':'all of it'");
    expect_answer(outer, 200, "'trigger':true");
    expect_answer(ask(*state, "PUT /v1/worlds/w/map?solid=x&triggers=x", map), 422,
                  "one role. Its layers are `all of it`, `x,y`, `x`.");
}

static void a_bad_query_is_named(void **state) {
    static const char *const refusals[][2] = {
        {PUT ",", "names ``"},
        {PUT "&gravity=9", "x,y"},
        {PUT "&durable=no", "true or false"},
        {PUT "&history=long", "`history` is `long`"},
        {PUT "&units_per_metre=0", "`units_per_metre` is 0"},
        {PUT "&climb_speed=-1", "`climb_speed`"},
        {"PUT /v1/worlds/w/map?climb=a", "needs `climb_speed`"},
        {"PUT /v1/worlds/w/map", "no layer is chosen"},
    };
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
        expect_answer(ask(*state, refusals[i][0], MAP(OBJECTS(BOX))), 422, refusals[i][1]);
    }
}

static void a_bad_map_is_blamed_where_it_is_wrong(void **state) {
    static const example examples[] = {
        {"", "empty"},
        {"v 0 0 0", "neither XML nor JSON"},
        {SET("", ""), "not a Tiled map"},
        {"<map orientation='isometric'/>", "`isometric`"},
        {"<map tilewidth='0'/>", "`tilewidth`"},
        {MAP(CELL("1")), "layer `a`: it uses tile 1, which no tileset has"},
        {MAP(CELL("4294967296")), "not sound tile numbers"},
        {MAP(OBJECTS("<object id='4' x='1,5'/>")), "layer `a`, object 4: `x` is not a number"},
        {MAP(OBJECTS("<object><polygon points='0,0 1'/></object>")), "`points`"},
        {MAP(SET("", TILE("<object y='nan'/>")) CELL("1")), "tile 0 of `set`: `y`"},
        {MAP("<objectgroup name='a' offsetx='1e9'>" BOX "<object x='9' width='1'/></objectgroup>"),
         "layer `a`, object 2, as a body"},
        {0}};
    expect_replies(*state, 422, examples);
    expect_answer(ask(*state, PUT, "{'data':[1,\n2],\n'layers':[}"), 400, "line 3, column 11");
}

static void nesting_is_bounded(void **state) {
    char *xml = repeated("<map>", "<group id='%zu'>", 5000, "");
    char *json = repeated("{'layers':[", "{'id':%zu,'layers':[", 5000, "");
    expect_answer(ask(*state, PUT, xml), 422, "nested");
    expect_answer(ask(*state, PUT, json), 400, "nested");
    free(xml);
    free(json);
}

#define PARTS(copies)                                                                              \
    "{'type':'compound','shapes':[{'type':'sphere','radius':1,'name':'p'}],'copies':" copies "}"

static void a_body_may_have_copies_of_its_parts(void **state) {
    static const char put[] = "PUT /v1/worlds/w/bodies/b";
    ask(*state, "PUT /v1/worlds/w", "{}");
    expect_answer(ask(*state, put, "{'shape':" PARTS("[[9,0,0,0,5,7]]") "}"), 201, "'copies'");
    answer hit = ask(*state, "POST /v1/worlds/w/raycast", "{'origin':[0,5,0],'direction':[0,0,1]}");
    expect_answer(hit, 200, "'distance':6,");
    expect_answer(hit, 200, "'part':'p'");
    expect_answer(ask(*state, put, "{'shape':" PARTS("[[9,0]]") "}"), 422, "Give 3");
    expect_answer(ask(*state, put, "{'shape':" PARTS("[[],[]]") "}"), 422, "more lists");
    expect_answer(ask(*state, "POST /v1/worlds/w/collide", "{'shape':" PARTS("[]") "}"), 422,
                  "only for");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVICE_TEST(a_tall_tile_stands_on_its_cell_however_it_is_flipped),
        SERVICE_TEST(a_tile_fills_its_cell_if_it_has_no_shape_or_that_one),
        SERVICE_TEST(objects_keep_their_kind_of_shape_where_they_can),
        SERVICE_TEST(what_has_no_shape_is_skipped),
        SERVICE_TEST(properties_have_their_types_in_either_syntax),
        SERVICE_TEST(old_maps_are_numbered_and_read),
        SERVICE_TEST(the_innermost_chosen_layer_gives_the_role),
        SERVICE_TEST(a_bad_query_is_named),
        SERVICE_TEST(a_bad_map_is_blamed_where_it_is_wrong),
        SERVICE_TEST(nesting_is_bounded),
        SERVICE_TEST(a_body_may_have_copies_of_its_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
