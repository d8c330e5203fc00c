--! prints done
local function near(v, x, y, z) assert(Vector3.distance(v, Vector3(x, y, z)) < 1e-4, tostring(v)) end
local function close(a, b) assert(math.abs(a - b) < 1e-3, a .. " is not " .. b) end

near(Vector3.normalize(Vector3.zero()), 0, 0, 0)
near(Vector2(1, 2) + Vector3(1, 1, 1), 2, 3, 1)
near(Vector2.divide_elements(Vector2(4, 6), Vector2(2, 3)), 2, 2, 0)
close(Vector3.angle(Vector3(2, 0, 0), Vector3(0, 0, 5)), math.pi / 2)
local a, b = Vector3.make_axes(Vector3(0, 3, 0))
near(Vector3.cross(a, b), 0, 1, 0)

-- X first, then Z, about fixed axes: forward goes up, and stays there.
near(Quaternion.forward(Quaternion.from_euler_angles_xyz(90, 0, 90)), 0, 0, 1)
local x, y, z = Quaternion.to_euler_angles_xyz(Quaternion.from_euler_angles_xyz(10, 20, 30))
near(Vector3(x, y, z) / 10, 1, 2, 3)
local aim = Quaternion.multiply(Quaternion(Vector3.up(), 0.5), Quaternion(Vector3.right(), 0.25))
close(Quaternion.yaw(aim), 0.5)
close(Quaternion.pitch(aim), 0.25)
close(Quaternion.dot(aim, Quaternion.from_yaw_pitch_roll(0.5, 0.25, 0)), 1)
near(Quaternion.rotate(Quaternion.inverse(aim), Quaternion.forward(aim)), 0, 1, 0)
near(Quaternion.forward(Quaternion.look(Vector3.up())), 0, 0, 1)
local axis, angle = Quaternion.decompose(Quaternion(Vector3(0, 0, 7), 1))
near(axis * angle, 0, 0, 1)
close(Quaternion.angle(Quaternion.lerp(Quaternion.identity(), Quaternion(Vector3.up(), 1), 0.5)), 0.5)
assert(select(4, Quaternion.to_elements(Color(1, 2, 3))) == 3 and Quaternion.to_elements(Color(1, 2, 3)) == 255)

local m = Matrix4x4.from_quaternion_position(Quaternion(Vector3.up(), math.pi / 2), Vector3(1, 2, 3))
Matrix4x4.set_scale(m, Vector3(2, 2, 2))
near(Matrix4x4.right(m), 0, 2, 0)
close(Matrix4x4.element(m, 4, 2), 2)
close(Matrix4x4.element(m, 1, 2), 2)
near(Quaternion.forward(Matrix4x4.rotation(m)), -1, 0, 0)
near(Matrix4x4.transform(Matrix4x4.inverse(m), Vector3(1, 4, 3)), 1, 0, 0)
assert(Matrix4x4.equal(m, Matrix4x4(Matrix4x4.to_elements(m))))
Matrix4x4.set_rotation(m, Quaternion.identity())
near(Matrix4x4.transform(m, Vector3(1, 0, 0)), 3, 2, 3)
assert(not Matrix4x4.is_valid_for_physics(m) and not Vector3.is_valid(Vector3(0, 0, 0) / 0))
print("done")
